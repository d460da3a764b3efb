"""Traps on a real server's move path. A test arms one by making a file."""

import os
import signal
from pathlib import Path


def trap_file(folder, name):
    return folder / f"trap-{name}"


def springs(name):
    """True once for each time that the trap is armed."""
    try:
        trap_file(Path.cwd(), name).unlink()
    except FileNotFoundError:
        return False
    return True


def die_at(name):
    if springs(name):
        os.kill(os.getpid(), signal.SIGKILL)


def after(owner, function_name, trap):
    original = getattr(owner, function_name)

    def trapped(*args, **kwargs):
        value = original(*args, **kwargs)
        trap()
        return value

    setattr(owner, function_name, trapped)


def set_traps():
    from django.db import OperationalError, transaction

    from game.realtime import moves as mover
    from game.realtime.broadcast import Feed, Listener
    from game.store import moves, room_rows

    def after_commit():
        die_at("after_commit")
        if springs("commit_unconfirmed"):
            raise OperationalError("The connection was lost before the commit was confirmed.")

    def before_commit():
        die_at("before_commit")
        if springs("bug"):
            raise RuntimeError("An injected bug")

    after(moves, "commit_moves", before_commit)
    # The outer transaction keeps the write uncommitted until that trap has been passed.
    mover.commit_moves = transaction.atomic(moves.commit_moves)
    after(room_rows, "record_result", lambda: die_at("before_result_commit"))
    after(mover, "commit_moves", after_commit)
    after(mover, "commit_finish", after_commit)
    after(mover, "read_run", lambda: springs("read"))

    deliver, show_board = Listener.deliver, Feed.show_board

    def trapped_deliver(self, send):
        async def trapped_send(event):
            for kind in "ack", "progress":
                if event.get("text", "").startswith(f'{{"type":"{kind}"'):
                    die_at(f"before_{kind}")
            await send(event)

        return deliver(self, trapped_send)

    def trapped_show_board(self, attempt_id, board, played_on):
        if not (board.seq and springs("lost_broadcast")):
            show_board(self, attempt_id, board, played_on)

    Listener.deliver, Feed.show_board = trapped_deliver, trapped_show_board

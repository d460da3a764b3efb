"""Runs the real server with traps on its move path. A test arms one by making a file."""

import os
import signal
import sys
from pathlib import Path

COMMAND = (sys.executable, "-m", "tests.faults.launcher", "serve")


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

    from game.realtime import feed, journal, mover, outbox
    from game.services import moves, room_store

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
    journal.commit_moves = transaction.atomic(moves.commit_moves)
    after(room_store, "record_result", lambda: die_at("before_result_commit"))
    after(journal, "commit_moves", after_commit)
    after(mover, "commit_finish", after_commit)

    deliver, show_board = outbox.Outbox.deliver, feed.Feed.show_board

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

    outbox.Outbox.deliver, feed.Feed.show_board = trapped_deliver, trapped_show_board


if __name__ == "__main__":
    import django
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "hanoi_site.settings"
    django.setup()
    set_traps()
    execute_from_command_line()

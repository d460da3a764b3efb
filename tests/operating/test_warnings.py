import contextlib
import signal
import sqlite3

from game import clock
from game.realtime.tasks import TOO_SLOW_S, DelayWarning
from tests.support.client import start_solo
from tests.support.waiting import until


def wait_until_it_is_too_late():
    began = clock.now_ms()
    until(lambda: clock.now_ms() - began > 3_000 * TOO_SLOW_S)


def test_slow_commits_and_a_late_event_loop_are_logged(own_server):
    server = own_server()
    run = start_solo(server.player())
    run.play(["AC"])
    with contextlib.closing(sqlite3.connect(server.database, timeout=30)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        run.move(2, "AB")
        run.send("ping")
        run.expect("pong")
        wait_until_it_is_too_late()
    until(lambda: "Committing moves took" in server.log)

    server.process.send_signal(signal.SIGSTOP)
    wait_until_it_is_too_late()
    server.process.send_signal(signal.SIGCONT)
    until(lambda: "The event loop ran" in server.log)


def test_only_long_delays_are_logged_and_not_every_one(caplog):
    warning = DelayWarning("%.1f s")
    for delay_s in (0.1, 2, 3):
        warning.note(delay_s)
    assert caplog.messages == ["2.0 s"]

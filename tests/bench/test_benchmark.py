"""That the benchmark still runs and still notices a loss. Nothing here judges speed."""

import asyncio
import signal
import subprocess
import sys

import pytest

from bench import contenders, load
from tests.support.programs import ROOT


def test_the_command_prints_a_table():
    options = ["--rounds", "1", "--racers", "8", "--players", "50"]
    command = [sys.executable, "-m", "bench", "leaderboard", "races", *options]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert {line.count("|") for line in ran.stdout.splitlines()} == {7}
    assert "500 results of 50 players" in ran.stdout
    assert "the last move to the results" in ran.stdout


@pytest.mark.parametrize(
    "baseline", [contenders.relay, contenders.eager_relay, contenders.textbook]
)
def test_every_move_must_be_acknowledged_and_seen(baseline, monkeypatch):
    async def play_then_freeze():
        async with baseline() as site:
            (room,) = await site.racing_rooms(4, 4)
            healthy = await load.play(room, load.ENDLESS, 2)
            site.servers[0].process.send_signal(signal.SIGSTOP)
            monkeypatch.setattr(load, "DRAIN_S", 0)
            frozen = await load.play(room, load.ENDLESS, 1)
            return len(healthy.seen_after_s), load.fault_in(healthy), load.fault_in(frozen)

    sightings, healthy, frozen = asyncio.run(play_then_freeze())
    assert (sightings, healthy) == (4 * 2 * 3, "")
    assert frozen == "16 acknowledgements or sightings never came"

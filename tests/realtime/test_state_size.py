"""What a full room's state weighs."""

import json
from dataclasses import replace

from game.engine.modes import MODES
from game.racing import commands, game_night
from game.racing.attempt import Player
from game.racing.handicap import Handicap
from game.racing.room import MAX_PLAYERS
from game.realtime import server_messages
from tests.racing.stage import Stage

# Every field since the first release, whose players and attempts had no others.
ADDED = {"handicap", "rotate", "runaway", "series", "disks", "puzzles", "racers", "counts"}
ADDED |= {"stands_in_for", "removed", "ended_by_host", "finishers"}


def as_first_released(frame):
    def older(fields):
        return {
            key: value
            for key, value in fields.items()
            if key not in ADDED and not (key == "mode" and "player" in fields)
        }

    return json.dumps(json.loads(frame, object_hook=older), separators=",:")


def test_a_series_with_a_handicap_adds_under_a_fifth_to_the_largest_state():
    ids = [f"{number:016x}" for number in range(MAX_PLAYERS)]
    stage = Stage(ids[0])
    stage.now = 1_800_000_000_000
    for key in ids[1:]:
        stage.do(commands.join, Player(key, "Ada"))
    stage.do(commands.set_mode, ids[0], MODES["classic-5"])
    stage.do(game_night.begin_series, ids[0], 7)
    stage.do(game_night.set_handicap, ids[0], Handicap.AUTO)
    for _ in range(2):
        stage.raced(**{key: 5 + place for place, key in enumerate(ids)})
    numbered = enumerate(stage.race.attempts.items(), start=1)
    race = replace(stage.race, id=1, attempts={k: replace(a, id=n) for n, (k, a) in numbered})
    frame = server_messages.state(replace(stage.room, race=race), {}, stage.now).encode()
    assert len(race.puzzles) > 3
    assert 1.1 < len(frame) / len(as_first_released(frame)) <= 1.2

from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from game.engine.modes import MODES
from game.engine.puzzle import Puzzle, tower
from game.racing import commands, moves
from game.racing.attempt import Board, Player, PlayerKind, Status, Unranked, positions_of
from game.racing.commands import RefusedError
from game.racing.moves import score
from game.racing.opponents import LEVELS, MAX_OPPONENTS, Computer, Ghost
from game.racing.review import grade
from game.racing.room import Member, Room
from game.racing.timeline import next_deadline, settle
from tests.racing.stage import step
from tests.support.towers import solution

ADA, GHOST = Player("ada", "Ada"), Player("ghost", "Ben", PlayerKind.GHOST)
GO = 3_000


def room_with(opponent, mode="classic-3"):
    room = Room("BCDFG", MODES[mode], False, "ada", {"ada": Member(ADA)})
    return commands.add_opponent(room, "ada", GHOST, opponent)


def race_against_ghost(ms_per_move=1_000):
    script = tuple((move, n * ms_per_move) for n, move in enumerate(solution(3), 1))
    room = room_with(Ghost(MODES["classic-3"], tower(3), script))
    return settle(commands.start(room, "ada", 0), GO)


def finish(room, time_ms):
    board = Board(room.race.puzzle.goal, 7, time_ms, GO)
    result = score(board, GO + time_ms, 15)
    return step(room, lambda room: moves.finish(room, "ada", board, result), GO + time_ms)


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_the_weakest_computer_still_solves_every_mode(mode):
    puzzle = mode.draw(Random(1))
    script = Computer(1).script_for(puzzle, Random(1))
    positions = list(positions_of(script, puzzle))
    assert positions.index(puzzle.goal) == len(positions) - 1
    assert [t for _, t in script] == sorted(t for _, t in script)


@pytest.mark.parametrize("number", LEVELS)
def test_a_level_keeps_its_pace_and_its_share_of_mistakes(number):
    level, puzzle = LEVELS[number], tower(10)
    runs = [grade(puzzle, Computer(number).script_for(puzzle, Random(seed))) for seed in range(8)]
    pace = mean(1000 * len(moves) / moves[-1].t for moves in runs)
    assert pace == pytest.approx(level.moves_per_second, rel=0.1)
    mistakes = mean(each.grade != "closer" for moves in runs for each in moves)
    assert mistakes == pytest.approx(level.mistake_share, rel=0.2)


def test_a_computer_pauses_before_moving_a_large_disk():
    times = [0, *(t for _, t in Computer(4).script_for(tower(7), Random(1)))]
    waits = [after - before for before, after in pairwise(times)]
    assert mean(waits[15::16]) > 2 * mean(waits[2::2])


def test_an_opponent_finishes_at_its_time_and_the_person_may_still_finish():
    room = race_against_ghost()
    assert next_deadline(room) == GO + 7_000
    assert settle(room, GO + 6_999) == room
    room = settle(room, GO + 7_000)
    assert (room.phase, room.race.places) == ("running", {"ghost": 1})
    assert room.race.attempts["ghost"].result.unranked is Unranked.OPPONENT
    assert finish(room, 9_000).race.places == {"ghost": 1, "ada": 2}


def test_nobody_waits_for_an_opponent_and_it_has_no_vote():
    room = finish(race_against_ghost(), 2_000)
    assert (room.phase, room.race.places) == ("finished", {"ada": 1, "ghost": 2})
    assert room.race.attempts["ghost"].result.time_ms == 7_000
    again = step(room, lambda room: commands.vote_for_rematch(room, "ada"), GO + 3_000)
    assert (again.phase, list(again.race.attempts)) == ("countdown", ["ada", "ghost"])


def test_an_opponent_slower_than_the_time_limit_runs_out_of_time():
    attempt = finish(race_against_ghost(ms_per_move=60_000), 2_000).race.attempts["ghost"]
    assert (attempt.status, attempt.board.seq, attempt.result) == (Status.TIMED_OUT, 2, None)


@pytest.mark.parametrize(
    "command", [commands.end_race, lambda *who: commands.remove(*who, "ghost")]
)
def test_an_opponent_that_is_stopped_stays_where_it_had_got_to(command):
    room = step(race_against_ghost(), lambda room: command(room, "ada"), GO + 3_500)
    attempt = settle(room, GO + 50_000).race.attempts["ghost"]
    assert (attempt.board.position, len(attempt.script), attempt.result) == ("BBA", 3, None)


def test_a_scramble_raced_as_a_ghost_is_the_same_one_and_only_practice():
    puzzle = Puzzle("BBBA", "AAAB")
    ghost = Ghost(MODES["scramble-4"], puzzle, Computer(1).script_for(puzzle, Random(1)))
    room = settle(commands.start(room_with(ghost, "scramble-4"), "ada", 0), GO)
    assert room.race.puzzle == puzzle
    assert finish(room, 5_000).race.attempts["ada"].result.unranked is Unranked.PRACTICE


def test_a_ghost_leaves_when_the_mode_changes_and_a_computer_stays():
    room = finish(race_against_ghost(), 2_000)
    room = commands.add_opponent(room, "ada", replace(GHOST, id="bot"), Computer(1))
    room = commands.start(room, "ada", 0, MODES["cyclic-3"])
    assert list(room.race.attempts) == ["ada", "bot"]


def test_opponents_are_limited():
    room = room_with(Computer(1))
    for number in range(MAX_OPPONENTS - 1):
        room = commands.add_opponent(room, "ada", replace(GHOST, id=str(number)), Computer(1))
    with pytest.raises(RefusedError, match="5 opponents"):
        commands.add_opponent(room, "ada", replace(GHOST, id="more"), Computer(1))

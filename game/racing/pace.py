"""A solved run as something to keep up with."""

from dataclasses import dataclass

from game.engine.distance import optimal_moves
from game.engine.puzzle import Puzzle
from game.racing.attempt import Script
from game.racing.review import GradedMove, review

SCRAMBLE_PARTS = 4


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The end of a split: `disk` and all larger ones are home, or else `remaining` is reached."""

    disk: int | None
    remaining: int
    t: int


@dataclass(frozen=True, slots=True)
class Pace:
    # Each move's `t`, and the moves remaining after it.
    remaining: list[tuple[int, int]]
    # All but the last, which is the finish.
    splits: list[Checkpoint]


def pace_of(puzzle: Puzzle, script: Script, scrambled: bool) -> Pace:
    graded = review(puzzle, script)
    moves = graded.moves
    by_disk = [
        Checkpoint(each.disk, moves[each.seq - 1].remaining, moves[each.seq - 1].t)
        for each in graded.splits[:-1]
    ]
    splits = _by_distance(optimal_moves(puzzle), moves) if scrambled else by_disk
    return Pace([(each.t, each.remaining) for each in moves], splits)


def _by_distance(optimal: int, moves: list[GradedMove]) -> list[Checkpoint]:
    """Two scrambles of one size share nothing but their distance from the goal."""
    marks = (optimal * part // SCRAMBLE_PARTS for part in range(SCRAMBLE_PARTS - 1, 0, -1))
    return [
        Checkpoint(None, mark, next(each.t for each in moves if each.remaining <= mark))
        for mark in marks
    ]

"""A run as a list of timed moves: what a replay shows, and what an opponent plays."""

from collections.abc import Iterator
from typing import TypeAlias

from game.engine.puzzle import Move, Position, Puzzle
from game.engine.rules import Illegal, play

# Each move with its `t`, in milliseconds from the start of the run's clock.
Script: TypeAlias = tuple[tuple[Move, int], ...]


def positions_of(script: Script, puzzle: Puzzle) -> Iterator[Position]:
    """The position after each move."""
    position = puzzle.start
    for move, _ in script:
        after = play(puzzle, position, move)
        assert not isinstance(after, Illegal)
        yield (position := after)


def played_by(script: Script, elapsed_ms: int) -> Script:
    return tuple((move, t) for move, t in script if t <= elapsed_ms)

"""Why a move is best: the chain of disks that it makes way for."""

from dataclasses import dataclass
from functools import lru_cache

from game.engine import three_pegs
from game.engine.distance import best_move
from game.engine.puzzle import Position, Puzzle


@dataclass(frozen=True, slots=True)
class Aim:
    """Where a disk goes when it next moves. Disk 1 is the smallest."""

    disk: int
    to: str


def plan(puzzle: Puzzle, position: Position) -> list[Aim]:
    """From the largest disk that has yet to move, down to the one that `best_move` moves now.

    Each is the largest to move before the one above it does.

    >>> from game.engine.puzzle import tower
    >>> [(aim.disk, aim.to) for aim in plan(tower(4), "AABA")]
    [(4, 'C'), (2, 'B'), (1, 'C')]
    """
    if puzzle.is_plain:
        return [Aim(*each) for each in three_pegs.aims(position, puzzle.goal)]
    # No formula is known for the rest, so the way is walked.
    aims: list[Aim] = []
    while position != puzzle.goal:
        aim, position = _next_step(puzzle, position)
        if not aims or aim.disk > aims[-1].disk:
            aims.append(aim)
    return aims[::-1]


# A review asks for many plans, whose ways soon join.
@lru_cache(maxsize=4_096)
def _next_step(puzzle: Puzzle, position: Position) -> tuple[Aim, Position]:
    move = best_move(puzzle, position)
    source, target = move[0], move[1]
    return Aim(position.index(source) + 1, target), position.replace(source, target, 1)

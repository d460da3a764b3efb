"""Distances on three pegs under the classic rule, without search."""

from functools import lru_cache

from game.engine.puzzle import Position


@lru_cache(maxsize=16_384)
def distance(start: Position, goal: Position) -> int:
    """
    >>> distance("BBC", "CCC")
    3
    """
    size = _largest_misplaced(start, goal)
    return min(route_lengths(start[:size], goal[:size])) if size else 0


def aims(start: Position, goal: Position) -> list[tuple[int, str]]:
    """The largest misplaced disk and its next peg, then each smaller one that is in the way.

    >>> aims("BBA", "AAB")
    [(3, 'C')]
    """
    size = _largest_misplaced(start, goal)
    once, twice = route_lengths(start[:size], goal[:size])
    peg = goal[size - 1] if once <= twice else third_peg(start[size - 1], goal[size - 1])
    found = []
    for disk in range(size, 0, -1):
        if start[disk - 1] != peg:
            found.append((disk, peg))
            peg = third_peg(start[disk - 1], peg)
    return found


def route_lengths(start: Position, goal: Position) -> tuple[int, int]:
    """The fewest moves if the largest disk, which must be misplaced, moves once; and if twice."""
    source, target = start[-1], goal[-1]
    spare = third_peg(source, target)
    smaller, smaller_goal = start[:-1], goal[:-1]
    once = moves_to_gather(smaller, spare) + 1 + moves_to_gather(smaller_goal, spare)
    # Going by the spare peg takes two moves, with a whole tower crossing back between them,
    # and is sometimes shorter all the same.
    crossing = (1 << len(smaller)) - 1
    twice = moves_to_gather(smaller, target) + 2 + crossing + moves_to_gather(smaller_goal, source)
    return once, twice


def moves_to_gather(position: Position, peg: str) -> int:
    """The fewest moves that stack every disk on one peg, or that undo such a stack."""
    moves = 0
    for disk in reversed(range(len(position))):
        if position[disk] != peg:
            moves += 1 << disk
            peg = third_peg(position[disk], peg)
    return moves


def third_peg(one: str, other: str) -> str:
    return "ABC".replace(one, "").replace(other, "")


def _largest_misplaced(start: Position, goal: Position) -> int:
    """0 if there is none. Larger disks are already home, and never need to move."""
    return max((disk for disk, peg in enumerate(start, 1) if peg != goal[disk - 1]), default=0)

"""The exact number of moves between two positions on three pegs, without search."""

from game.engine.puzzle import Position, Puzzle


def optimal_moves(puzzle: Puzzle) -> int:
    """The length of a shortest solution: 2^n - 1 for a tower of n disks.

    >>> from game.engine.puzzle import tower
    >>> optimal_moves(tower(10))
    1023
    """
    return moves_remaining(puzzle, puzzle.start)


def moves_remaining(puzzle: Puzzle, position: Position) -> int:
    """The fewest moves from a position to the goal.

    >>> from game.engine.puzzle import tower
    >>> moves_remaining(tower(3), "BBC")
    3
    """
    goal = puzzle.goal
    misplaced = [disk for disk, peg in enumerate(position) if peg != goal[disk]]
    if not misplaced:
        return 0
    # Larger disks are already home and never need to move.
    largest = misplaced[-1]
    source, target = position[largest], goal[largest]
    spare = _third_peg(source, target)
    smaller, smaller_goal = position[:largest], goal[:largest]

    direct = _moves_to_gather(smaller, spare) + 1 + _moves_to_gather(smaller_goal, spare)
    # Going by the spare peg takes two moves, with a whole tower crossing back between them,
    # and is sometimes shorter all the same.
    crossing = (1 << largest) - 1
    detour = (
        _moves_to_gather(smaller, target) + 2 + crossing + _moves_to_gather(smaller_goal, source)
    )
    return min(direct, detour)


def _moves_to_gather(position: Position, peg: str) -> int:
    """The fewest moves that stack every disk on one peg, or that undo such a stack."""
    moves = 0
    for disk in reversed(range(len(position))):
        if position[disk] != peg:
            moves += 1 << disk
            peg = _third_peg(position[disk], peg)
    return moves


def _third_peg(one: str, other: str) -> str:
    return "ABC".replace(one, "").replace(other, "")

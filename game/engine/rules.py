"""Which moves are legal, and where they lead."""

from enum import Enum

from game.engine.puzzle import Move, Position, Puzzle


class Illegal(Enum):
    """Why the rules refuse a move."""

    NOT_ALLOWED = "not_allowed"
    SAME_PEG = "same_peg"
    EMPTY_PEG = "empty_peg"
    LARGER_ON_SMALLER = "larger_on_smaller"


def play(puzzle: Puzzle, position: Position, move: Move) -> Position | Illegal:
    """The position after a move, or why the move is illegal.

    >>> from game.engine.puzzle import tower
    >>> play(tower(3), "AAA", "AC")
    'CAA'
    >>> play(tower(3), "CAA", "AC").value
    'larger_on_smaller'
    """
    source, target = move[0], move[1]
    if source not in puzzle.peg_names or target not in puzzle.peg_names:
        return Illegal.NOT_ALLOWED
    if source == target:
        return Illegal.SAME_PEG
    # Disks are listed smallest first, so a peg's first mention is its top disk.
    disk = position.find(source)
    if disk < 0:
        return Illegal.EMPTY_PEG
    if target in position[:disk]:
        return Illegal.LARGER_ON_SMALLER
    return position[:disk] + target + position[disk + 1 :]

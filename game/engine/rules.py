"""Which moves are legal, and where they lead."""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from itertools import permutations
from string import ascii_uppercase

from game.engine.puzzle import Move, Position, Puzzle, Rule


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
    if move not in allowed_moves(puzzle.pegs, puzzle.rule):
        same_peg = source == target and source in puzzle.peg_names
        return Illegal.SAME_PEG if same_peg else Illegal.NOT_ALLOWED
    # Disks are listed smallest first, so a peg's first mention is its top disk.
    disk = position.find(source)
    if disk < 0:
        return Illegal.EMPTY_PEG
    if target in position[:disk]:
        return Illegal.LARGER_ON_SMALLER
    return position[:disk] + target + position[disk + 1 :]


def legal_moves(puzzle: Puzzle, position: Position) -> Iterator[tuple[Move, Position]]:
    """Each legal move, with the position that it leads to."""
    for move in allowed_moves(puzzle.pegs, puzzle.rule):
        if not isinstance(after := play(puzzle, position, move), Illegal):
            yield move, after


@cache
def allowed_moves(pegs: int, rule: Rule) -> tuple[Move, ...]:
    """The moves that a rule permits, wherever the disks are.

    >>> allowed_moves(3, "cyclic")
    ('AB', 'BC', 'CA')
    """
    return tuple(
        ascii_uppercase[source] + ascii_uppercase[target]
        for source, target in permutations(range(pegs), 2)
        if rule == "classic"
        or (rule == "adjacent" and abs(source - target) == 1)
        or (rule == "cyclic" and target == (source + 1) % pegs)
    )

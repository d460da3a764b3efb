"""From text to moves: cut it into clauses, pick those that are moves, and name the pegs."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from game.checker.notation.clauses import Cutter, tidy
from game.checker.notation.damage import damaged_line
from game.checker.notation.pegs import PegNames, name_pegs, unusual_names
from game.checker.notation.selection import Selection, WrittenMove

SAMPLE_CHARACTERS = 4000
# A move may come with the state of each peg and a few lines of trace.
CLAUSES_PER_MOVE = 8


class TooLongError(ValueError):
    """The list is longer than the caller allows."""


@dataclass(frozen=True, slots=True)
class MoveList:
    moves: list[WrittenMove]
    pegs: PegNames
    lines: list[str]
    # Numbers of the lines that hold something, but no move.
    skipped: list[int]
    # The first of those that was meant as one.
    damaged: int | None
    # How many different wordings the text has, in moves or not.
    wordings: int


def read_moves(text: str, max_moves: int, names: Sequence[str] = ()) -> MoveList:
    """`names` are the text's names for the three pegs, where the user has given them.

    >>> read_moves("3 disks\\nStep 1: disk 1 goes to C from A", 100).moves
    [WrittenMove(line=2, source='A', target='C', disk=1)]
    """
    text = tidy(text)
    # A solution repeats a few lines many times, and one copy of each will do.
    lines = list(map(sys.intern, text.split("\n")))
    names = tuple(name.lower() for name in names)
    sample = text[:SAMPLE_CHARACTERS]
    too_long = TooLongError(f"The list is too long: the limit is {max_moves:,} moves.")

    cutter = Cutter(sample, names or unusual_names(sample))
    clauses = list(islice(cutter.clauses(text), CLAUSES_PER_MOVE * max_moves + 1))
    if len(clauses) > CLAUSES_PER_MOVE * max_moves:
        raise too_long
    selection = Selection(clauses, lines, names)
    moves = selection.moves()
    if len(moves) > max_moves:
        raise too_long

    if names:
        pegs = PegNames(names)
    else:
        pegs = name_pegs([move.source for move in moves], [move.target for move in moves])
    has_move = bytearray(len(lines) + 1)
    for move in moves:
        has_move[move.line] = True
    skipped = [
        number
        for number, line in enumerate(lines, 1)
        if line and not has_move[number] and any(map(str.isalnum, line))
    ]
    among = range(moves[0].line, moves[-1].line + 2) if moves else ()
    left_over = [clause for clause in clauses if not has_move[clause.line] and clause.line in among]
    damaged = damaged_line(left_over, lines, selection, moves[-1].line) if moves else None
    return MoveList(moves, pegs, lines, skipped, damaged, selection.wordings)

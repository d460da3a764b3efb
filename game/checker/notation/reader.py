"""From text to moves: cut it into clauses, pick those that are moves, and name the pegs."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from game.checker.notation.clauses import Clause, Cutter, tidy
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
    damaged = _damaged_line(left_over, lines, selection, moves[-1].line) if moves else None
    return MoveList(moves, pegs, lines, skipped, damaged, selection.wordings)


def _damaged_line(
    left_over: list[Clause], lines: list[str], selection: Selection, last_line: int
) -> int | None:
    """A line that was meant as a move and is not one, which must not be passed over.

    `left_over` is what gave no move, from the first move's line to the one after the last.
    """
    main = selection.main
    if not main:
        return None
    layout = selection.layouts[main]
    wording = set(" ".join(main.gaps[: max(layout.source, layout.target) + 1]).split())
    is_sentence = sum(map(str.isalpha, wording)) > 2
    if not is_sentence:
        left_over = [clause for clause in left_over if clause.line < last_line]
    else:
        for line, shape, _ in left_over:
            text = lines[line - 1][:400].lower()
            if shape not in selection.layouts and all(word in text for word in wording):
                return line

    # Pictures and traces come with every move. One line that opens like a move stands out.
    if len({clause.line for clause in left_over}) == 1 and left_over[0].line < last_line:
        line, shape, _ = left_over[0]
        opens_alike = (shape.gaps[0], shape.kinds[0]) == (main.gaps[0], main.kinds[0])
        if shape in selection.layouts or (opens_alike and len(lines[line - 1].split()) <= 4):
            return line
    return None

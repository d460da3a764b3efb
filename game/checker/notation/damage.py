"""Finds a line that was meant as a move and is not one, which must not be passed over."""

from game.checker.notation.clauses import Clause
from game.checker.notation.selection import Selection


def damaged_line(
    left_over: list[Clause], lines: list[str], selection: Selection, last_line: int
) -> int | None:
    """`left_over` is what gave no move, from the first move's line to the one after the last."""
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

"""Tells moves from prompts, totals, traces and pictures of the pegs.

Clauses of one shape come from one print statement. The shape that reads best as moves is the main
one, and others join it if they resemble it, as a base case with its own wording does.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.checker.notation.clauses import WORD, Clause, Shape
from game.checker.notation.layout import Layout, find_layout
from game.checker.notation.pegs import name_pegs
from game.checker.notation.plausibility import is_solution, legal_run, legal_share
from game.checker.notation.vocabulary import FROM, TO

SAMPLE_ROWS = 64
MAX_SHAPES = 200


class WrittenMove(NamedTuple):
    line: int
    source: str
    target: str
    disk: int | None


class Selection:
    """A place is an index into the clauses."""

    def __init__(self, clauses: list[Clause], lines: list[str], names: Sequence[str]) -> None:
        self._clauses, self._lines, self._names = clauses, lines, names
        self._places: dict[Shape, array[int]] = defaultdict(lambda: array("I"))
        for place, clause in enumerate(clauses):
            if len(clause.values) > 1:
                self._places[clause.shape].append(place)
        self.wordings = len(self._places)
        commonest = sorted(self._places, key=lambda shape: -len(self._places[shape]))[:MAX_SHAPES]
        self.layouts = {shape: found for shape in commonest if (found := self._layout(shape))}
        self.main = max(self.layouts, key=self._merit, default=None)

    def moves(self) -> list[WrittenMove]:
        if not self.main:
            return []
        core = self._places[self.main]
        shapes = self._lookalikes(self.main)
        if not shapes:
            return list(map(self._move, core))
        chosen = list(core)
        outside: list[int] = []
        complete = is_solution(self._pairs(core), least_disks=2)
        # A trace of a complete solution has a line for each call, with or without the base cases.
        trace_lengths = {len(core) // 2, len(core), 2 * len(core) + 1} - {1} if complete else set()
        for places in map(self._places.__getitem__, shapes):
            if not any(core[0] < place < core[-1] for place in places):
                outside += places
            elif len(places) not in trace_lengths:
                chosen += places
        return [self._move(place) for place in self._with_ends(sorted(chosen), sorted(outside))]

    def _with_ends(self, chosen: list[int], outside: list[int]) -> list[int]:
        """At either end, only the rules can tell a move from a title or a summary."""
        before = [place for place in outside if place < chosen[0]][-SAMPLE_ROWS:]
        # Several opening moves make sense only together.
        opening = self._pairs(before + chosen[:SAMPLE_ROWS])
        runs = [legal_run(opening[skip:]) for skip in range(len(before) + 1)]
        skip = runs.index(max(runs))
        if 1 < len(before) - skip <= runs[skip] > runs[-1]:
            before, chosen = before[:skip], before[skip:] + chosen
        for place in reversed(before):
            if self._opens(place, chosen):
                chosen.insert(0, place)
        after = [place for place in outside if place > chosen[-1]]
        # A list that has gone wrong, and has a solution's length, is whole as it is.
        if after and (len(chosen) + 1).bit_count() == 1 and legal_share(self._pairs(chosen)) < 1:
            return chosen
        for kept in (0, len(after) - 1) if after else ():
            moves = self._pairs(chosen + after[:kept])
            whole_tower = (moves[0][0], moves[-1][1])
            if set(self._pairs(after[kept:])) == {whole_tower} and is_solution(moves, 1):
                return chosen + after[:kept]
        return chosen + after

    def _opens(self, place: int, chosen: list[int]) -> bool:
        opening = self._pairs(chosen[:SAMPLE_ROWS])
        without, with_it = legal_run(opening), legal_run(self._pairs([place]) + opening)
        # If the list soon goes wrong either way, its length may tell: solutions have 2^n - 1 moves.
        if max(without, with_it) < min(6, len(chosen)):
            if (len(chosen) + 2).bit_count() == 1:
                return True
            if (len(chosen) + 1).bit_count() == 1:
                return False
        return with_it > without

    def _layout(self, shape: Shape) -> Layout | None:
        clauses = [self._clauses[place] for place in self._places[shape][:SAMPLE_ROWS]]
        # Names that the user gave are weighed as if they were the usual ones.
        usual = dict(zip(self._names, "ABC", strict=False))
        if "".join(self._names).isdigit():
            usual = dict(zip(self._names, "123", strict=True))
        rows = [tuple(usual.get(value.lower(), value) for value in row.values) for row in clauses]
        return find_layout(shape, rows, self._headings(clauses[0].line))

    def _headings(self, line: int) -> list[str]:
        """The names of a table's columns, as in "disk,to,from"."""
        for above in self._lines[max(line - 3, 0) : line - 1]:
            words = WORD.findall(above[:200].lower())
            has_values = any(map(str.isdigit, above[:200])) or 1 in map(len, words)
            if FROM.intersection(words) and TO.intersection(words) and not has_values:
                return words
        return []

    def _merit(self, shape: Shape) -> float:
        layout, places = self.layouts[shape], self._places[shape]
        weight = (3 if layout.directed else 1) / (8 if layout.about_towers else 1)
        # The disks on a peg are numbers too, so letters are the safer sign of a move.
        weight *= 1 if shape.kinds[layout.source] == "9" else 2
        legal = legal_share(self._pairs(places[:SAMPLE_ROWS]))
        return weight * (len(places) - 0.8) * (0.3 + legal**2)

    def _lookalikes(self, main: Shape) -> list[Shape]:
        model = self.layouts[main]
        pegs = name_pegs(*zip(*self._pairs(self._places[main][:SAMPLE_ROWS]), strict=True))
        by_name = main.kinds[model.source] != "9"
        found = []
        for shape, places in self._places.items():
            own = self.layouts.get(shape)
            if shape == main:
                continue
            if layout := self._main_within(shape, main):
                self.layouts[shape] = layout
                found.append(shape)
            elif (
                own
                and (own.directed or (by_name and len(shape.kinds) <= 3 - model.directed))
                and own.about_towers <= model.about_towers
                and (shape.kinds[own.source] != "9") == by_name
                and any(map(pegs.peg, self._pairs(places[:1])[0]))
            ):
                found.append(shape)
        return found

    def _main_within(self, shape: Shape, main: Shape) -> Layout | None:
        """The layout of a shape that is the main one with a prompt before it or a remark after."""
        model, places = self.layouts[main], self._places[shape]
        width = max(model.source, model.target) + 1
        shifts: Sequence[int] = range(len(shape.kinds) - width + 1)
        if not model.directed:
            # Bare values could be anything, except at the very end of the line before.
            follows_prompt = list(places) == [self._places[main][0] - 1]
            shifts = [len(shape.kinds) - len(main.kinds)] if follows_prompt else []
        for shift in shifts:
            if (
                shape.kinds[shift : shift + width] == main.kinds[:width]
                and shape.gaps[shift + 1 : shift + width] == main.gaps[1:width]
                and set(shape.gaps[shift].split()) >= set(main.gaps[0].split())
            ):
                return model.shifted(shift)
        return None

    def _pairs(self, places: Iterable[int]) -> list[tuple[str, str]]:
        return [(move.source.lower(), move.target.lower()) for move in map(self._move, places)]

    def _move(self, place: int) -> WrittenMove:
        line, shape, values = self._clauses[place]
        layout = self.layouts[shape]
        return WrittenMove(
            line, values[layout.source], values[layout.target], layout.disk_in(values)
        )

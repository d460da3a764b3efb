"""Which of a shape's values are the two pegs, and which is the disk."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import TypeAlias

from game.checker.notation.clauses import WORD, Shape
from game.checker.notation.pegs import known_names
from game.checker.notation.plausibility import legal_share
from game.checker.notation.vocabulary import DISK, DISKS, FROM, MOVE, STEP, TO, VIA

Row: TypeAlias = tuple[str, ...]

# Step, disk and three pegs. Any more, with no "to" or arrow, could hide a second move.
MAX_BARE_VALUES = 5
# The most characters of wording between two values of one move.
MAX_GAP = 200

_FORWARD = re.compile(r"[-=~]>|^>+$|[→⇒⟶➔➜➡⇨↦▶]")
_BACKWARD = re.compile(r"<[-=]|[←⇐⟵⬅]")


@dataclass(frozen=True, slots=True)
class Layout:
    """Indexes into a clause's values."""

    source: int
    target: int
    disk: int | None
    # Whether words or an arrow say that this is a move.
    directed: bool
    # Whether it names the third peg too, or counts disks, as a trace of the calls does.
    about_towers: bool

    def disk_in(self, values: Row) -> int | None:
        if self.disk is None or self.disk >= len(values):
            return None
        return _integer(values[self.disk])

    def shifted(self, by: int) -> "Layout":
        disk = None if self.disk is None else self.disk + by
        return replace(self, source=self.source + by, target=self.target + by, disk=disk)


def find_layout(shape: Shape, rows: Sequence[Row], headings: Sequence[str] = ()) -> Layout | None:
    """The likeliest layout, going by some clauses of one shape. None if they are not moves."""
    if max(map(len, shape.gaps[1:])) > MAX_GAP:
        return None
    columns = list(zip(*rows, strict=True))
    labels = _labels(shape, columns)
    if len(headings) == len(columns):
        labels = [[heading, *label] for heading, label in zip(headings, labels, strict=True)]
    options = [
        option
        for pair in combinations(range(len(columns)), 2)
        if (option := _try_pegs(shape, columns, labels, *pair))
    ]
    if not options:
        return None
    _, source, target, directed = max(options)
    if not directed and len(columns) > MAX_BARE_VALUES:
        return None
    others = [index for index in range(len(columns)) if index not in (source, target)]
    pegs = known_names([*columns[source], *columns[target]])
    more_pegs = [
        index
        for index in others
        if pegs.peg(columns[index][0])
        and columns[index][0].isupper() == columns[source][0].isupper()
        and (shape.kinds[index] != "9" or not VIA.isdisjoint(labels[index]))
    ]
    counts_disks = any(_is_count(shape, index) for index in others)
    if more_pegs and not directed and shape.gaps[0].strip().endswith(" ["):
        # A call, as in a traceback or the program itself.
        return None
    disk = _disk_column(shape, columns, labels, others, max(source, target))
    return Layout(source, target, disk, directed, len(more_pegs) == 1 or counts_disks)


def _labels(shape: Shape, columns: list[Row]) -> list[list[str]]:
    """The words before each column. A name that never changes, such as a key, is only a word."""
    labels = [WORD.findall(gap) for gap in shape.gaps]
    for index, column in enumerate(columns[:-1] if len(columns) > 2 else ()):
        kind, following = shape.kinds[index], columns[index + 1]
        is_key = kind == "w" and shape.gaps[index + 1] in (":", "=")
        is_word = column[0].islower() and not following[0].islower() and not shape.gaps[index + 1]
        if (is_key or is_word) and len(set(column)) == 1:
            labels[index + 1] = [*labels[index], column[0].lower()]
    return labels


def _try_pegs(
    shape: Shape, columns: list[Row], labels: list[list[str]], first: int, second: int
) -> tuple[tuple[float, ...], int, int, bool] | None:
    """How well two columns do as the pegs: a score, the source, the target, and `directed`."""
    kinds, link = shape.kinds, shape.gaps[second]
    # In "T1 -> T3" the arrow comes before the letter.
    prefixed = kinds[second - 1] == "a" and not link and len(set(columns[second - 1])) == 1
    if prefixed and kinds[second] == "9":
        link = shape.gaps[second - 1]
    if (kinds[first] == "9") != (kinds[second] == "9"):
        return None
    said_from = [not FROM.isdisjoint(labels[index]) for index in (first, second)]
    said_to = [not TO.isdisjoint(labels[index]) for index in (first, second)]
    from_comes_last = said_from == [False, True] and said_to != [False, True]
    backward = from_comes_last or bool(_BACKWARD.search(link))
    source, target = (second, first) if backward else (first, second)
    arrow = bool(_FORWARD.search(link) or _BACKWARD.search(link))
    marks = 2 if arrow else said_from[backward] + said_to[not backward]

    moves = list(zip(columns[source], columns[target], strict=True))
    used = [name.lower() for move in moves for name in move]
    known = sum(map(known_names(used).names.count, used)) / len(used)
    # Any three names will do, once they have been seen to take turns.
    taking_turns = set(columns[source]) & set(columns[target]) and len(set(moves)) > 2
    common = sum(count for _, count in Counter(used).most_common(3)) / len(used)
    named = max(known, common - 0.01 if taking_turns else 0)
    apart = sum(one.lower() != other.lower() for one, other in moves) / len(moves)
    is_other = any(_says_not_a_peg(shape, labels, index) for index in (first, second))

    if named <= (0.4 if marks == 2 else 0.65):
        return None
    if kinds[first] == "9" and apart < (0.8 if is_other else 0 if marks else 0.5):
        return None
    # One pair of numbers or small letters in a sentence is no sign of a move.
    is_sentence = set(labels[first] + labels[second]) - MOVE - DISK
    if len(moves) == 1 and not marks and is_sentence and not "".join(moves[0]).isupper():
        return None
    # Nor are the articles of English prose.
    if marks < 2 and set(moves) == {("a", "a")}:
        return None
    # A second move in the same clause would be lost.
    links = list(zip(kinds, shape.gaps[1:], kinds[1:], strict=False))
    if marks and link and links.count((kinds[first], link, kinds[second])) > 1:
        return None
    score = named + apart + marks / 4 - is_other + legal_share(moves) / 2
    # A faulty list may be more legal with its disk column as a peg, but that is seldom the layout.
    score -= (kinds[first] == "9" and second - first > 1 + prefixed) / 2
    # The Spanish "a" is told from peg A by its case.
    score -= (kinds[first] != kinds[second]) + (moves[0][0].islower() != moves[0][1].islower()) / 2
    # Other things being equal, pegs are neighbours, and numbers that are not pegs come first.
    return (
        (score, first - second, first if kinds[first] == "9" else -first),
        source,
        target,
        marks > 0,
    )


def _says_not_a_peg(shape: Shape, labels: list[list[str]], index: int) -> bool:
    last_word = "".join(labels[index][-1:])
    is_number = shape.kinds[index] == "9"
    counted = is_number and (last_word in DISK | DISKS | STEP or _is_count(shape, index))
    # As the disk does in "1 --2--> 3".
    rides_arrow = shape.gaps[index : index + 2] in (("--", "-->"), ("==", "==>"))
    return (
        counted
        or rides_arrow
        or (not VIA.isdisjoint(labels[index]) and (FROM | TO).isdisjoint(labels[index]))
    )


def _next_word(shape: Shape, index: int) -> str:
    """The word straight after a value, with no punctuation between."""
    after = "".join(shape.gaps[index + 1 : index + 2])
    return after.split()[0] if after.startswith(" ") else ""


def _is_count(shape: Shape, index: int) -> bool:
    return shape.kinds[index] == "9" and _next_word(shape, index) in DISKS


def _disk_column(
    shape: Shape, columns: list[Row], labels: list[list[str]], others: list[int], last_peg: int
) -> int | None:
    numbers = [index for index in others if None not in map(_integer, columns[index])]
    for index in reversed(numbers):
        if DISK.intersection(labels[index][-2:]) and STEP.isdisjoint(labels[index][-1:]):
            return index
    for index in reversed(numbers):
        column = [int(value) for value in columns[index]]
        rises = sum(one < other for one, other in pairwise(column))
        falls = sum(one > other for one, other in pairwise(column))
        is_remark = index > last_peg and (index > last_peg + 1 or "[" in shape.gaps[index])
        if is_remark or (STEP | VIA).intersection(labels[index][-1:]) or _is_count(shape, index):
            continue
        if rises == falls == 0:
            # "Move 1 from A to C" names a disk. "Move 1 disk" and "Move 1: A to C" do not.
            following = _next_word(shape, index)
            if MOVE.intersection(labels[index][-1:]) and following and following not in DISK:
                return index
        # Disk numbers go up and down, where step numbers and clocks go one way.
        elif 4 * min(rises, falls) > len(column) - 1:
            return index
    return None


def _integer(value: str) -> int | None:
    return int(value) if len(value) < 9 and value.removeprefix("-").isdecimal() else None

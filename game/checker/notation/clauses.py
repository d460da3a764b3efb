"""Cuts a text into clauses: short runs of values, any of which might be one move."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from game.checker.notation.vocabulary import MOVE, PEG_WORDS

# No move needs more values than this, so a longer clause is cut short.
MAX_VALUES = 8

# Scripts without spaces between words are left out, so that they never hide a peg's name.
_LETTER = r"a-zA-ZÀ-ÖØ-öø-\u024f\u0370-\u04ff\u1e00-\u1eff"
WORD = re.compile(rf"[{_LETTER}]+|[^\W\d_]")
_NUMBER = r"(?:(?<=[a-z,] )-)?[0-9]+(?:\.[0-9]+)?"
# A log's date or time of day is no value, and would crowd out the move.
_TIMESTAMP = re.compile(
    r"\d(?:\d{3}[-/.]\d\d[-/.]\d\dT?|\d?[-/.]\d\d?[-/.]20\d\d|\d?:\d\d:\d\d(?:[.,]\d+)?)"
)
_PADDED_DIGIT = re.compile(r"0*([0-9])(?:\.0+)?")
_LONG_NUMBER = re.compile("[0-9]{3,}")
_MASK = "999"
# Full-width characters, special spaces and stray byte-order marks.
_PLAIN = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_PLAIN |= {0xA0: " ", 0x202F: " ", 0x3000: " ", 0x200B: "", 0xFEFF: ""}
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# Normalising takes time quadratic in the length of a run of combining marks.
_PILE_OF_MARKS = re.compile(r"([^\x00-\x7f\w]{30})[^\x00-\x7f\w]+")
_RUN_TOGETHER = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{3}|to[A-Z])")
_BRACKETED = re.compile(r"((?:\b[A-Za-z]{2,20})?[\[({][^\[\](){}]*[\])}])")


class Shape(NamedTuple):
    """What the lines from one print statement share: everything but their values."""

    # The wording before each value.
    gaps: tuple[str, ...]
    # For each value, "9" for a number, "a" for a letter or "w" for a word.
    kinds: str


class Clause(NamedTuple):
    line: int
    shape: Shape
    values: tuple[str, ...]


def tidy(text: str) -> str:
    """Without the marks that terminals and editors add, and with one kind of line ending."""
    text = unicodedata.normalize("NFC", _PILE_OF_MARKS.sub(r"\1", text))
    text = _COLOUR.sub("", text.translate(_PLAIN))
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Cutter:
    """Values are numbers, single letters, well-known peg names and the given `names`."""

    def __init__(self, sample: str, names: Iterable[str]) -> None:
        self._names = PEG_WORDS | set(names)
        self._glued = _glued_pairs(sample)
        self._token = re.compile(f"({_NUMBER}|{WORD.pattern})")
        # Solutions repeat a few lines many times, and one copy of each shape saves memory.
        self._cut = lru_cache(4096)(self._cut_line)
        self._shape = lru_cache(4096)(Shape)
        self._values_in = lru_cache(4096)(self._values_of_token)

    def clauses(self, text: str) -> Iterator[Clause]:
        text = _TIMESTAMP.sub(" ", text)
        if any(bracket in text for bracket in "[({"):
            text = _BRACKETED.sub(self._onto_one_line, text)
        for number, line in enumerate(text.split("\n"), 1):
            if not line:
                continue
            # A step number would make every line new to the cache, so it is put back afterwards.
            steps = _LONG_NUMBER.findall(line) if len(line) < 200 else []
            masked = len(steps) == 1
            for shape, values in self._cut(_LONG_NUMBER.sub(_MASK, line) if masked else line):
                if masked:
                    values = tuple([value.replace(_MASK, steps[0]) for value in values])
                yield Clause(number, shape, values)

    def _onto_one_line(self, group: re.Match[str]) -> str:
        """Pretty-printers spread one record over several lines."""
        breaks = group[0].count("\n")
        if not breaks or len(group[0]) > 400:
            return group[0]
        # A key such as "source" is a value too, but one that comes before a colon.
        record = re.sub(r'[A-Za-z]{2,}"?:', "", group[0])
        if len(self._split(record)[1]) > 5:
            return group[0]
        return group[0].replace("\n", " ") + "\n" * breaks

    def _cut_line(self, line: str) -> list[tuple[Shape, tuple[str, ...]]]:
        found = []
        for gaps, values in self._parts(line):
            for run_gaps, run in _split_repeats(gaps, values, "".join(map(_kind, values))):
                kinds = "".join(map(_kind, run[:MAX_VALUES]))
                shape = self._shape((_opening(run_gaps[0]), *run_gaps[1:MAX_VALUES]), kinds)
                found.append((shape, tuple(run[:MAX_VALUES])))
        return found

    def _parts(self, line: str) -> list[tuple[list[str], list[str]]]:
        """Brackets around several values hold a move, or a peg's disks, apart from the rest."""
        whole = self._split(line)
        pieces = _BRACKETED.split(line)
        if len(pieces) == 1 or (len(pieces) == 3 and len(whole[1]) <= 4):
            return [whole]
        groups = []
        for index in range(1, len(pieces), 2):
            if len((group := self._split(pieces[index]))[1]) > 1:
                groups.append(group)
                pieces[index] = " "
        return [self._split("".join(pieces)), *groups]

    def _split(self, text: str) -> tuple[list[str], list[str]]:
        """The values, and the wording before each."""
        gaps: list[str] = []
        values: list[str] = []
        gap = ""
        pieces = self._token.split(_RUN_TOGETHER.sub(" ", text))
        for marks, token in zip(pieces[::2], pieces[1::2], strict=False):
            gap += marks.strip(" \t\"'")
            if found := self._values_in(token):
                gaps += [gap, ""][: len(found)]
                values += found
                gap = ""
            else:
                gap += f" {token.lower()} "
        return gaps, values

    def _values_of_token(self, token: str) -> tuple[str, ...]:
        name = token.lower()
        if self._glued.fullmatch(token):
            return tuple(token)
        if padded := _PADDED_DIGIT.fullmatch(token):
            return (padded[1],)
        is_letter = len(token) == 1 and token.isascii()
        return (token,) if is_letter or token[-1].isdigit() or name in self._names else ()


def _glued_pairs(sample: str) -> re.Pattern[str]:
    """Matches moves written without a gap: "AC" always, "13" or "LR" in a text made of them."""
    tokens = re.findall(r"[a-z]+|[0-9]+", sample.lower())
    pairs = Counter(token for token in tokens if len(token) == 2 and token[0] != token[1])
    pegs = "".join(peg for peg, _ in Counter("".join(pairs.elements())).most_common(3))
    moves = [count for pair, count in pairs.items() if set(pair) <= set(pegs)]
    if len(moves) < 3 or 3 * sum(moves) < len(tokens):
        return re.compile("[abc]{2}|[A-D]{2}")
    # A move to a peg that does not exist is still a move.
    letters = f"(?i)[{pegs}][a-z]|[a-z][{pegs}]"
    return re.compile(f"[{pegs}]{{2}}" if pegs.isdigit() else letters)


def _kind(value: str) -> str:
    return "9" if value[-1].isdigit() else "a" if len(value) == 1 else "w"


@lru_cache(256)
def _opening(gap: str) -> str:
    """The wording before a clause's first value, without separators and indentation."""
    bracket = " [" if re.search(r"[\[({]", gap) else ""
    return " ".join(WORD.findall(gap)) + bracket


def _split_repeats(
    gaps: list[str], values: list[str], kinds: str
) -> Iterator[tuple[list[str], list[str]]]:
    """A line of many moves, cut where its wording repeats: the gaps and values of each part.

    >>> gaps = ["", ":", "->", ",", "->", ",", "->"]
    >>> ["".join(run) for _, run in _split_repeats(gaps, [*"2ABACBC"], "9aaaaaa")]
    ['2', 'AB', 'AC', 'BC']
    """
    # A link is what stands between two neighbouring values, and what kind each is.
    links = list(zip(kinds, gaps[1:], kinds[1:], strict=False))
    period, start = _rhythm(links, values)
    if period and (len(values) - start) % period and MOVE & set(gaps[start + 1].split()):
        start += 1
    done, index = 0, start
    while period and index + period <= len(values):
        end = index + period
        if links[index : end - 1] != links[start : start + period - 1]:
            index += 1
            continue
        if done < index:
            yield gaps[done:index], values[done:index]
        # The first move may follow a prompt or a bracket, so all open as the second does.
        yield [gaps[start + period], *gaps[index + 1 : end]], values[index:end]
        done = index = end
    if done < len(values):
        yield gaps[done:], values[done:]


def _rhythm(links: list[tuple[str, str, str]], values: list[str]) -> tuple[int, int]:
    """How many values make one move, and where the first begins. Zero if nothing repeats."""
    if len(values) < 4:
        return 0, 0
    if len(set(links)) == 1 and links[0][0] == "9":
        return _rhythm_of_numbers(values)
    if len(set(links)) == 1 and len(values) < 6 and len(set(values)) > 3:
        return 0, 0
    for period in range(2, min(6, len(values) // 2) + 1):
        echoes = [one == other for one, other in zip(links, links[period:], strict=False)]
        if sum(echoes) > 0.6 * len(echoes):
            start = echoes.index(True)
            # A move has two pegs of one kind, so "D1: T1 -> T3" is not three moves.
            if period == 2 and not links[start][1] and links[start][::2] == ("a", "9"):
                continue
            # Numbers in a row, after a label, are the disks on a peg.
            in_a_row = len(set(links[start : start + period])) == 1 and links[start][0] == "9"
            return (0, 0) if in_a_row else (period, start)
    return 0, 0


def _rhythm_of_numbers(values: list[str]) -> tuple[int, int]:
    """With no wording to go by: a move ends in two different pegs, and a count may come first."""
    for period in (2, 3):
        start = len(values) % period
        sources, targets = (values[start + period - back :: period] for back in (2, 1))
        same = sum(one == other for one, other in zip(sources, targets, strict=True))
        counted = values[:start] in ([], [str(len(sources))])
        if counted and len({*sources, *targets}) <= 3 and 4 * same + 2 < len(sources):
            return period, start
    return 0, 0

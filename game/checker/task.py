"""Works out which puzzle a list was meant to solve, from the options and from the list itself."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from game.checker.notation.pegs import known_names
from game.checker.notation.plausibility import legal_run, start_votes
from game.checker.notation.reader import MoveList
from game.checker.notation.vocabulary import DISKS
from game.checker.report import UnreadableError, counted, excerpt
from game.engine.solver import MAX_DISKS

_DISKS = "|".join(sorted(DISKS))
_DECLARED = re.compile(
    rf"(?:\b(?:{_DISKS})(?: ?\(n\))?|^n) ?[:=?] *(\d\d?)\b(?! ?[-,/] ?\d| \d)"
    rf"|(?:^|\b(?:with|for|of|hanoi)\W+)(\d\d?) (?:{_DISKS})\b"
)


@dataclass(frozen=True, slots=True)
class Options:
    """What the student says about the list. Pegs are A, B and C, or the text's own names."""

    disks: int | None = None
    start: str | None = None
    to: str | None = None
    pegs: Sequence[str] = ()


class Task:
    """The tower and its goal. `notes` says how each was settled."""

    def __init__(self, found: MoveList, options: Options) -> None:
        self._found = found
        self.notes: list[str] = []
        written = {name.lower(): name for move in found.moves[:64] for name in move[1:3]}
        shout = all(map(str.isupper, written.values()))
        self.peg_names = [
            excerpt(written.get(name, name.upper() if shout else name)) for name in found.pegs.names
        ]
        self._note_pegs()
        names = {name for move in found.moves for name in (move.source, move.target)}
        pegs = {name: found.pegs.peg(name) or "?" for name in names}
        self.moves = [sys.intern(pegs[move.source] + pegs[move.target]) for move in found.moves]
        self.numbers = self._disk_numbers()
        self.start = self._given_peg(options.start, "from") or self._start(options.disks)
        self.to = self._given_peg(options.to, "to") or self._target_by_role()
        self.disks = self._count_disks() if options.disks is None else options.disks

    def name(self, peg: str) -> str:
        name = self.peg_names["ABC".index(peg)]
        return f"peg {name}" if name.isdigit() else name

    def _note_pegs(self) -> None:
        if "".join(self.peg_names).upper() != "ABC":
            self.notes.append("Pegs {}, {} and {} are A, B and C.".format(*self.peg_names))

    def _given_peg(self, name: str | None, option: str) -> str | None:
        if name is None:
            return None
        pegs, name = self._found.pegs, name.strip()
        if own := pegs.peg(name):
            return own
        # The option may use another scheme than the text, such as C for peg 3.
        peg = None if name.isdigit() and name != "3" else known_names([name]).peg(name)
        names = ", ".join(self.peg_names)
        if not peg:
            raise UnreadableError(f'--{option} is "{excerpt(name)}", but the pegs are {names}.')
        if pegs.doubt:
            raise UnreadableError(
                f"It is not clear which peg is {peg}, because {pegs.doubt}. Give --{option} as "
                "the text names it, or name all three pegs in order with --pegs."
            )
        return peg

    def _start(self, disks: int | None) -> str:
        """A, unless the list makes more sense from the peg that it first moves from."""
        first = self.moves[0][0] if self.moves else "A"
        if first in "A?":
            return "A"
        votes = start_votes([move[0] for move in self.moves])
        opens_well = legal_run([(move[0], move[1]) for move in self.moves[:3]]) == 3
        is_whole = len(self.moves) == 1 and disks in (None, 1)
        if is_whole or votes[first] > max(votes["A"], 1) or (opens_well and votes["A"] < 2):
            self.notes.append(f"The tower starts on {self.name(first)}. Change that with --from.")
            return first
        return "A"

    def _target_by_role(self) -> str | None:
        return "C" if self._found.pegs.are_roles and self.start == "A" else None

    def _disk_numbers(self) -> list[int | None]:
        """The disk that each move names, with 1 for the smallest."""
        numbers = [move.disk for move in self._found.moves]
        counts = Counter(number for number in numbers if number is not None)
        if not counts:
            return numbers
        low, high, first = min(counts), max(counts), numbers[0]
        # The smallest disk moves first, and more often than any other.
        if first == high <= MAX_DISKS and counts[high] > counts[low] and counts[high - 1]:
            self.notes.append(f"Disk {high} is the smallest; here it is called disk 1.")
            return [None if number is None else high + 1 - number for number in numbers]
        if first == 0 and counts[0] >= counts[1]:
            self.notes.append("Disks are numbered from 0; here the smallest is called disk 1.")
            return [None if number is None else number + 1 for number in numbers]
        return numbers

    def _count_disks(self) -> int:
        named = max((n for n in self.numbers if n is not None and 0 < n <= MAX_DISKS), default=0)
        taken, legal = self._disks_taken()
        # After an illegal move, only the list's length tells how many disks were meant.
        by_length = 0 if legal or named else (len(self.moves) * 3 // 2 + 1).bit_length() - 1
        disks, why = max(named, taken, by_length, 1), "as the moves suggest"
        for number in self._found.skipped[:20]:
            line = self._found.lines[number - 1][:200].strip().lower()
            outside = not self._found.moves[0].line < number < self._found.moves[-1].line
            declared = _DECLARED.search(line) if outside else None
            if declared and taken <= (count := int(declared[1] or declared[2])) <= MAX_DISKS:
                disks, why = max(count, 1), f"as line {number} says"
                break
        self.notes.append(
            f"The tower has {counted(disks, 'disk')}, {why}. Change that with --disks."
        )
        return disks

    def _disks_taken(self) -> tuple[int, bool]:
        """How many disks leave the starting peg before any illegal move, and whether none is."""
        # Larger disks than any seen so far are still on the starting peg.
        position = ""
        for move, number in zip(self.moves, self.numbers, strict=True):
            source, target = move[0], move[1]
            known = position if source in position else position + self.start
            disk = known.find(source)
            if disk < 0 or target in known[: disk + 1] + "?" or number not in (None, disk + 1):
                return len(position), False
            position = known.replace(source, target, 1)
        return len(position), True

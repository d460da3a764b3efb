"""Puzzles, and the notation for positions and moves."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal, TypeAlias

# Each disk's peg, smallest disk first: "BAA" has disk 1 on B, disks 2 and 3 on A.
Position: TypeAlias = str
# From, to: "AC".
Move: TypeAlias = str
# "adjacent" allows moves between neighbouring pegs only; "cyclic" only A to B to C to A.
Rule: TypeAlias = Literal["classic", "adjacent", "cyclic"]


@dataclass(frozen=True, slots=True)
class Puzzle:
    start: Position
    goal: Position
    pegs: int = 3
    rule: Rule = "classic"

    def __post_init__(self) -> None:
        if not 3 <= self.pegs <= len(ascii_uppercase):
            raise ValueError(f"A puzzle has from 3 to {len(ascii_uppercase)} pegs.")
        if len(self.start) != len(self.goal):
            raise ValueError("The start and the goal must have the same number of disks.")
        if not set(self.start + self.goal) <= set(self.peg_names):
            raise ValueError(f"Every disk must be on one of the pegs {self.peg_names}.")

    @property
    def is_plain(self) -> bool:
        """Three pegs and the classic rule, for which there are formulas."""
        return self.pegs == 3 and self.rule == "classic"

    @property
    def peg_names(self) -> str:
        return ascii_uppercase[: self.pegs]


def tower(disks: int, pegs: int = 3, rule: Rule = "classic") -> Puzzle:
    """A tower from the first peg to the last.

    >>> tower(3)
    Puzzle(start='AAA', goal='CCC', pegs=3, rule='classic')
    """
    return Puzzle("A" * disks, ascii_uppercase[pegs - 1] * disks, pegs, rule)

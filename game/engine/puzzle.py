"""Puzzles, and the notation for positions and moves."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal, TypeAlias

# Each disk's peg, smallest disk first: "BAA" has disk 1 on B, disks 2 and 3 on A.
Position: TypeAlias = str
# From, to: "AC".
Move: TypeAlias = str


@dataclass(frozen=True, slots=True)
class Puzzle:
    start: Position
    goal: Position
    pegs: Literal[3] = 3
    rule: Literal["classic"] = "classic"

    def __post_init__(self) -> None:
        if len(self.start) != len(self.goal):
            raise ValueError("The start and the goal must have the same number of disks.")
        if not set(self.start + self.goal) <= set(self.peg_names):
            raise ValueError(f"Every disk must be on one of the pegs {self.peg_names}.")

    @property
    def peg_names(self) -> str:
        return ascii_uppercase[: self.pegs]


def tower(disks: int) -> Puzzle:
    """The classic puzzle: a tower from A to C.

    >>> tower(3)
    Puzzle(start='AAA', goal='CCC', pegs=3, rule='classic')
    """
    return Puzzle(start="A" * disks, goal="C" * disks)

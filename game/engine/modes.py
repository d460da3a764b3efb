"""Modes: what a room plays and what a leaderboard ranks."""

from dataclasses import dataclass

from game.engine.distance import optimal_moves
from game.engine.puzzle import Puzzle, tower


@dataclass(frozen=True, slots=True)
class Mode:
    kind: str
    disks: int

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.disks}"

    @property
    def puzzle(self) -> Puzzle:
        return tower(self.disks)

    @property
    def optimal(self) -> int:
        return optimal_moves(self.puzzle)


MODES = {mode.key: mode for mode in (Mode("classic", disks) for disks in range(3, 11))}
FIRST_MODE = MODES["classic-3"]


class UnknownModeError(ValueError):
    def __init__(self) -> None:
        super().__init__(f"There is no such mode. The modes are {', '.join(MODES)}.")


def mode_named(key: str) -> Mode:
    """
    >>> mode_named("classic-5").optimal
    31
    """
    if key not in MODES:
        raise UnknownModeError
    return MODES[key]

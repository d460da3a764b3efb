"""Averages as cubers compute them. A run without a time, here None, is worse than any with one."""

from collections.abc import Sequence
from dataclasses import dataclass

SIZES = (5, 12)


@dataclass(frozen=True, slots=True)
class Average:
    of: int
    # None until there are that many runs, and while `dnf`.
    current_ms: int | None
    # Whether two or more of the latest runs have no time, which leaves no average.
    dnf: bool
    best_ms: int | None


def average(times_ms: Sequence[int | None], size: int) -> Average:
    """Of runs in the order in which they were played."""
    every = rolling(times_ms, size)
    current = every[-1] if every else None
    best = min((each for each in every if each is not None), default=None)
    return Average(size, current, current is None and len(times_ms) >= size, best)


def rolling(times_ms: Sequence[int | None], size: int) -> list[int | None]:
    """The average as it stood after each run."""
    return [
        _trimmed_mean(times_ms[end - size : end]) if end >= size else None
        for end in range(1, len(times_ms) + 1)
    ]


def _trimmed_mean(window: Sequence[int | None]) -> int | None:
    timed = sorted(each for each in window if each is not None)
    kept = timed[1 : len(window) - 1]
    return sum(kept) // len(kept) if len(kept) == len(window) - 2 else None

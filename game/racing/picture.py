"""A solved run as a row of emoji, to share with people who have yet to play its puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

STRETCHES = 10
# The worst has another shape, because many people cannot tell red from green.
CLEAN, SLIPPED, LOST = "🟩", "🟨", "🔴"
# One wrong move and its undoing waste two moves.
MOST_WASTED_IN_A_SLIP = 4


@dataclass(frozen=True, slots=True)
class Picture:
    # The moves wasted in each equal stretch of the way from the start to the goal.
    wasted: tuple[int, ...]

    def __str__(self) -> str:
        return "".join(
            LOST if moves > MOST_WASTED_IN_A_SLIP else SLIPPED if moves else CLEAN
            for moves in self.wasted
        )

    @property
    def clean(self) -> int:
        return self.wasted.count(0)


def picture_of(distances: Sequence[int]) -> Picture:
    """From the distance to the goal at the start and after each move, so it can spoil nothing.

    >>> print(picture_of([10, 9, 8, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]))
    🟩🟩🟨🟩🟩🟩🟩🟩🟩🟩
    """
    optimal = nearest = distances[0]
    wasted = [0] * STRETCHES
    for before, after in pairwise(distances):
        # A detour belongs to the stretch where it began, however far back it leads.
        wasted[(optimal - nearest) * STRETCHES // optimal] += 1 + after - before
        nearest = min(nearest, after)
    return Picture(tuple(wasted))

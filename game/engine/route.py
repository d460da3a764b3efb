"""Move sequences too long to hold, as trees that share their branches."""

from collections.abc import Iterator
from typing import TypeAlias

from game.engine.puzzle import Move

Leg: TypeAlias = "Move | Route"


class Route:
    """Moves and other routes, one after another.

    >>> there = Route("AB", "BC")
    >>> route = Route(there, "CA", there)
    >>> route.length, list(route.moves(offset=2))
    (5, ['CA', 'AB', 'BC'])
    """

    __slots__ = ("legs", "length")

    def __init__(self, *legs: Leg) -> None:
        self.legs = legs
        self.length: int = sum(map(_length, legs))

    def moves(self, offset: int = 0) -> Iterator[Move]:
        """The moves from `offset` on. Whole legs are stepped over, so any offset is near."""
        waiting: list[Leg] = [self]
        while waiting:
            leg = waiting.pop()
            if offset and offset >= _length(leg):
                offset -= _length(leg)
            elif isinstance(leg, Route):
                waiting += leg.legs[::-1]
            else:
                yield leg


def _length(leg: Leg) -> int:
    return leg.length if isinstance(leg, Route) else 1

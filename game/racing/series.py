"""A series: a few races in a row, for points."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeAlias

LENGTHS = (1, 3, 5, 7)

# What a racer won in each race of a series. It stops at the last in which they won any.
Points: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Series:
    races: int
    played: int = 0

    @property
    def over(self) -> bool:
        return self.played == self.races


def with_race(points: Points, played: int, won: int) -> Points:
    """
    >>> with_race((3,), played=2, won=1)
    (3, 0, 1)
    """
    return (*points, *[0] * (played - len(points)), won)


def merged(*identities: Points) -> Points:
    """One person's points under several identities. A race counts once."""
    return tuple(map(max, zip_longest(*identities, fillvalue=0)))


def ranking(table: Mapping[str, Points]) -> list[str]:
    """Best first: by points, then wins, then the last race, then the one before it."""
    races = list(zip_longest(*table.values(), fillvalue=0))
    winners_points = [max(race) for race in races]

    def merit(seat: int) -> tuple[int, int, list[int]]:
        won = [race[seat] for race in races]
        wins = sum(0 < own == best for own, best in zip(won, winners_points, strict=True))
        return sum(won), wins, won[::-1]

    player_ids = list(table)
    return [player_ids[seat] for seat in sorted(range(len(table)), key=merit, reverse=True)]

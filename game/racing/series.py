"""A series: a few races in a row, for points."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from operator import itemgetter
from typing import TypeAlias

LENGTHS = (1, 3, 5, 7)

# What a racer won in each race of a series. It stops at the last in which they won any.
Points: TypeAlias = tuple[int, ...]
# A line in the table of a series too long and large to look back over at each reading: the racer,
# their points, wins and finishes, and their points in the latest race.
Tally: TypeAlias = tuple[int, int, int, int, int]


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


def tally(table: Iterable[Sequence[int]], finishers: Sequence[int], racers: int) -> list[Tally]:
    """A table of those with points, after one more race. It keeps to the order of `ranking`.

    >>> [each[:3] for each in tally(tally([], [7, 8], racers=2), [8], racers=3)]
    [(8, 4, 1), (7, 2, 1)]
    """
    won = {racer: racers - ahead for ahead, racer in enumerate(finishers)}
    lines = []
    for racer, points, wins, finishes, _ in table:
        more = won.pop(racer, 0)
        has_won = 0 < more == racers
        lines.append((racer, points + more, wins + has_won, finishes + (more > 0), more))
    lines += [(racer, more, int(more == racers), 1, more) for racer, more in won.items()]
    # By points, wins and this race. Those who are level stay in the order of the races before.
    return sorted(lines, key=itemgetter(1, 2, 4), reverse=True)

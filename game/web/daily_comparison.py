"""How a daily result compares with everyone's."""

from dataclasses import dataclass
from functools import lru_cache

from game import models
from game.engine.modes import DAILY_MODE
from game.store.leaderboards import Page, count_by_moves, daily_key

# Where each bar begins, in moves over the optimum.
FLOORS = (0, 1, 3, 6, 11, 21, 41)
# Counting reads the whole leaderboard, and on one this long a few more results move no bar.
LONG_BOARD = 1_000
RECOUNT_MS = 60_000


@dataclass(frozen=True, slots=True)
class Bar:
    least: int
    # None for the last, which has no end.
    most: int | None
    players: int
    # As a percentage of the longest.
    length: int
    mine: bool


def histogram(day: int, page: Page[models.Result], now: int) -> list[Bar]:
    """Everyone on the day's leaderboard, by moves over the optimum. Empty if nobody is."""
    counts = _count(day) if page.total < LONG_BOARD else _recent_count(day, now // RECOUNT_MS)
    if not any(counts):
        return []
    own = max(each for each in FLOORS if each <= page.me.row.extra_moves) if page.me else None
    ends = [*(each - 1 for each in FLOORS[1:]), None]
    return [
        Bar(least, most, players, -(-100 * players // max(counts)), mine=least == own)
        for least, most, players in zip(FLOORS, ends, counts, strict=True)
    ]


def percent_beaten(page: Page[models.Result]) -> int | None:
    """Of the other players. Rounded down, so that only the winner has beaten 100%."""
    if not page.me or page.total == 1:
        return None
    return 100 * (page.total - page.me.rank) // (page.total - 1)


def _count(day: int) -> list[int]:
    return count_by_moves(daily_key(day), [DAILY_MODE.optimal + each for each in FLOORS])


@lru_cache(maxsize=32)
def _recent_count(day: int, _minute: int) -> list[int]:
    return _count(day)

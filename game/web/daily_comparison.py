"""How a daily result compares with everyone's."""

from dataclasses import dataclass

from game import models
from game.clock import DAY_MS
from game.engine.modes import DAILY_MODE
from game.store.leaderboards import DAILY, Order, Page, Period, count_by_moves, leaderboard_key

# Where each bar begins, in moves over the optimum.
FLOORS = (0, 1, 3, 6, 11, 21, 41)


@dataclass(frozen=True, slots=True)
class Bar:
    least: int
    # None for the last, which has no end.
    most: int | None
    players: int
    # As a percentage of the longest.
    length: int
    mine: bool


def histogram(day: int, mine: models.Result | None) -> list[Bar]:
    """Everyone on the day's leaderboard, by moves over the optimum. Empty if nobody is."""
    board = leaderboard_key(DAILY, Order.MOVES, Period.DAY, day * DAY_MS)
    counts = count_by_moves(board, [DAILY_MODE.optimal + each for each in FLOORS])
    if not any(counts):
        return []
    own = mine and max(each for each in FLOORS if each <= mine.extra_moves)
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

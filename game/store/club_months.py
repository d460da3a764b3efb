"""A club's month: each day's daily puzzle is a race among its members, scored as in a series.

A day that is over is scored once, when the club is next opened. Today is scored at each read.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from django.db.models import F, QuerySet

from game import models
from game.clock import DAY_MS
from game.days import month_of
from game.racing.room import DAILY_GRACE_MS
from game.racing.series import Tally, tally
from game.store.club_boards import Ranking, read_ranking
from game.store.clubs import Fellow, read_fellows
from game.store.leaderboards import daily_key


@dataclass(frozen=True, slots=True)
class Field:
    """The members who took part in one day's puzzle."""

    finishers: Ranking
    # Their ids, and those of everyone else who began it.
    starters: set[str]


@dataclass(frozen=True, slots=True)
class Months:
    today: Field
    # This month's, by membership id.
    table: list[Tally]
    # The instant at which each past month began, latest first, and its winner if still a member.
    winners: list[tuple[int, Fellow | None]]


def read_months(club: models.Club, fellows: Mapping[str, Fellow], now: int) -> Months:
    today, last_closed = now // DAY_MS, (now - DAILY_GRACE_MS) // DAY_MS - 1
    founding_day = min(club.founded_at // DAY_MS, today)
    stored = {row.first_day: row for row in club.months.defer("days", "table")}
    by_membership = {each.membership_id: each for each in fellows.values()}
    open_days = {day: _read_field(club, fellows, day) for day in range(last_closed + 1, today + 1)}

    winners = []
    for month in _months_between(founding_day, today):
        row = stored.get(month.start) or club.months.get_or_create(first_day=month.start)[0]
        closed = range(max(month.start, founding_day), min(month.stop, last_closed + 1))
        if due := [day for day in closed if not row.scored_days & _bit(day)]:
            row = _score(club, month, due)
        if month[-1] <= last_closed and row.leader:
            winners.append((month.start * DAY_MS, by_membership.get(row.leader)))

    table = row.table
    for day, field in open_days.items():
        if day in month:
            table = tally(table, *_as_race(field, fellows))
    present = [line for line in table if line[0] in by_membership]
    return Months(open_days[today], present, winners[::-1])


def rescore_days(memberships: QuerySet[models.Membership], days: Collection[int]) -> None:
    """These members' results of these days have changed, so their clubs score them again."""
    for club_id, joined_at in memberships.order_by("club").values_list("club", "joined_at"):
        bits: dict[int, int] = defaultdict(int)
        for day in sorted(day for day in days if day >= joined_at // DAY_MS):
            bits[month_of(day).start] |= _bit(day)
        for first_day, stale in bits.items():
            models.ClubMonth.objects.filter(club=club_id, first_day=first_day).update(
                scored_days=F("scored_days").bitand(~stale), version=F("version") + 1
            )


def _score(club: models.Club, month: range, days: list[int]) -> models.ClubMonth:
    """It takes no lock, so that nobody's move waits for a month of a large club."""
    row = club.months.get(first_day=month.start)
    # After the row, so that its version answers for the members too.
    fellows = read_fellows(club.members)
    for day in days:
        row.days[str(day)] = _as_race(_read_field(club, fellows, day), fellows)
        row.scored_days |= _bit(day)
    row.table = []
    for day in sorted(map(int, row.days)):
        row.table = tally(row.table, *row.days[str(day)])
    row.leader = row.table[0][0] if row.table else None
    scored = {name: getattr(row, name) for name in ("days", "scored_days", "table", "leader")}
    # Unless a result has changed meanwhile, or another reader got there first.
    club.months.filter(id=row.id, version=row.version).update(**scored, version=row.version + 1)
    return row


def _as_race(field: Field, fellows: Mapping[str, Fellow]) -> tuple[list[int], int]:
    return [fellows[row[-1]].membership_id for row in field.finishers], len(field.starters)


def _read_field(club: models.Club, fellows: Mapping[str, Fellow], day: int) -> Field:
    """A member takes part from the day on which they joined."""
    midnight = (day + 1) * DAY_MS
    joined = {each.id for each in fellows.values() if each.joined_at < midnight}
    attempts = models.Attempt.objects.filter(day=day, player__in=club.members.values("player"))
    starters = joined.intersection(attempts.values_list("player_id", flat=True))
    ranking = read_ranking(club.members, daily_key(day)) if starters else []
    return Field([row for row in ranking if row[-1] in starters], starters)


def _months_between(first_day: int, last_day: int) -> Iterable[range]:
    month = month_of(first_day)
    while month.start <= last_day:
        yield month
        month = month_of(month.stop)


def _bit(day: int) -> int:
    return 1 << (day - month_of(day).start)

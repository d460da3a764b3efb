"""Which of a player's runs count in their averages, and which make up their session."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from game import models
from game.racing.attempt import Status, Unranked
from game.racing.averages import SIZES, Average, average

# A run given up sooner is a false start.
REAL_PLAY_MOVES = 4
SESSION_PAUSE_MS = 3_600_000
# In each mode. They are read after every run.
RUNS_READ = 1_000
GIVEN_UP = "given_up"
# A solo run has no time limit, but its player can end the race.
UNSOLVED = [Status.RESIGNED, Status.TIMED_OUT]


@dataclass(frozen=True, slots=True)
class CountedRun:
    attempt: int
    moves: int
    # None if it counts as the worst, and then `dnf` says why.
    time_ms: int | None
    dnf: str | None
    began_at: int
    ended_at: int


def counted_attempts() -> QuerySet[models.Attempt]:
    """Solo runs from a mode's own start: no race, daily puzzle, practice or lesson."""
    return models.Attempt.objects.filter(
        Q(result__mode=F("race__mode")) | Q(status__in=UNSOLVED, seq__gte=REAL_PLAY_MOVES),
        race__ends_at=None,
        race__lesson="",
        race__unranked__in=["", Unranked.HINTED],
    )


def read_counted_runs(player_id: str, modes: Collection[str]) -> dict[str, list[CountedRun]]:
    """By mode, oldest first."""
    age = Window(RowNumber(), partition_by="race__mode", order_by="-id")
    own = counted_attempts().filter(player_id=player_id, race__mode__in=modes)
    latest = own.annotate(age=age).filter(age__lte=RUNS_READ).order_by("id")
    rows = latest.values_list(
        *("race__mode", "id", "seq", "began_at", "t"),
        *("result__time_ms", "result__unranked", "result__hidden"),
    )
    runs = defaultdict(list)
    for mode, key, moves, began_at, t, time_ms, unranked, hidden in rows:
        # Leaving out an unranked run would make a hint the way to dodge a bad time.
        dnf = GIVEN_UP if time_ms is None else Unranked.HIDDEN if hidden else unranked or None
        ended_at = began_at + (time_ms or t)
        runs[mode].append(CountedRun(key, moves, None if dnf else time_ms, dnf, began_at, ended_at))
    return runs


def averages_of(runs: Sequence[CountedRun]) -> list[Average]:
    return [average([each.time_ms for each in runs], size) for size in SIZES]


def session_of(runs: Sequence[CountedRun], now: int) -> Sequence[CountedRun]:
    """Those since the last long pause, which may be going on now."""
    first, next_began_at = len(runs), now
    while first and next_began_at - runs[first - 1].ended_at < SESSION_PAUSE_MS:
        first -= 1
        next_began_at = runs[first].began_at
    return runs[first:]

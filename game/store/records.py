"""A player's bests, averages and runs, for their profile and for beside their board."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Count, Window
from django.db.models.functions import RowNumber

from game import models
from game.engine.modes import MODES, Mode
from game.racing.averages import Average, rolling
from game.racing.pace import Pace, pace_of
from game.store.averages import CountedRun, averages_of, read_counted_runs
from game.store.leaderboards import Entry, Order, Page
from game.store.replays import moves_by_attempt

RUNS_PER_PAGE = 12
CHARTED_RUNS = 100
CHARTED_AVERAGE = 5


@dataclass(frozen=True, slots=True)
class ModeRecord:
    mode: Mode
    runs: int
    best: models.Result
    fastest: models.Result
    # The attempt and time of the latest ranked runs, oldest first.
    latest: list[tuple[int, int]]
    counted: Sequence[CountedRun]

    @property
    def averages(self) -> list[Average]:
        return averages_of(self.counted)

    @property
    def progress(self) -> list[tuple[int, int | None]]:
        """Each of the latest times, with the average that it made, if it made one."""
        after = rolling([each.time_ms for each in self.counted], CHARTED_AVERAGE)
        made = {run.attempt: mean for run, mean in zip(self.counted, after, strict=True)}
        return [(time_ms, made.get(attempt)) for attempt, time_ms in self.latest]


def read_records(player: models.Player) -> list[ModeRecord]:
    ranked = player.results.filter(unranked="", hidden=False)
    runs = dict(ranked.values_list("mode").annotate(Count("pk")))
    bests = read_bests(player.id, runs)
    counted = read_counted_runs(player.id, list(runs))
    age = Window(RowNumber(), partition_by="mode", order_by=["-finished_at", "-pk"])
    latest = ranked.annotate(age=age).filter(age__lte=CHARTED_RUNS).order_by("-age")
    times = list(latest.values_list("mode", "pk", "time_ms"))
    return [
        ModeRecord(
            mode,
            runs[key],
            best=bests[key, Order.MOVES],
            fastest=bests[key, Order.TIME],
            latest=[(attempt, time_ms) for played, attempt, time_ms in times if played == key],
            counted=counted[key],
        )
        for key, mode in MODES.items()
        if (key, Order.MOVES) in bests
    ]


def read_bests(player_id: str, modes: Collection[str]) -> dict[tuple[str, Order], models.Result]:
    """Of all time, whether or not the player is on the public leaderboards."""
    boards = {f"{mode}/{order}/all": (mode, order) for mode in modes for order in Order}
    rows = models.Best.objects.filter(player_id=player_id, board__in=boards)
    return {boards[row.board]: row.result for row in rows.select_related("result__attempt__race")}


def read_pace(result: models.Result) -> Pace:
    attempt = result.attempt
    script = tuple(moves_by_attempt(attempt.steps.all())[attempt.id])
    return pace_of(attempt.puzzle, script, scrambled=attempt.mode.puzzle is None)


def read_runs(player: models.Player, number: int) -> Page[models.Result]:
    """Newest first."""
    results = player.results.filter(hidden=False).order_by("-finished_at", "-pk")
    skipped = (number - 1) * RUNS_PER_PAGE
    shown = enumerate(results[skipped : skipped + RUNS_PER_PAGE], skipped + 1)
    entries = [Entry(age, result) for age, result in shown]
    return Page(entries, None, number, results.count(), size=RUNS_PER_PAGE)

"""What a profile shows of a player."""

from dataclasses import dataclass

from django.db.models import Count, QuerySet

from game import models
from game.engine.modes import MODES, Mode
from game.queries.leaderboards import Order

RECENT_RUNS = 12
CHARTED_RUNS = 100


@dataclass(frozen=True, slots=True)
class ModeRecord:
    mode: Mode
    runs: int
    best: models.Result
    fastest: models.Result
    # Of the latest ranked runs, oldest first.
    times_ms: list[int]

    def average_ms(self, last: int) -> int | None:
        """The mean time of the last few ranked runs, once there are that many."""
        return sum(self.times_ms[-last:]) // last if len(self.times_ms) >= last else None


def read_records(player: models.Player) -> list[ModeRecord]:
    ranked = player.results.filter(unranked="", hidden=False)
    runs = dict(ranked.values_list("mode").annotate(Count("pk")))
    boards = [f"{mode}/{order}/all" for mode in runs for order in Order]
    rows = player.bests.filter(board__in=boards).select_related("result")
    bests = {row.board: row.result for row in rows}
    return [
        ModeRecord(
            mode,
            runs[key],
            best=bests[f"{key}/{Order.MOVES}/all"],
            fastest=bests[f"{key}/{Order.TIME}/all"],
            times_ms=_latest_times(ranked.filter(mode=key)),
        )
        for key, mode in MODES.items()
        if key in runs and f"{key}/{Order.MOVES}/all" in bests
    ]


def recent_runs(player: models.Player) -> list[models.Result]:
    return list(player.results.filter(hidden=False).order_by("-finished_at")[:RECENT_RUNS])


def _latest_times(results: QuerySet[models.Result]) -> list[int]:
    latest = results.order_by("-finished_at", "-pk").values_list("time_ms", flat=True)
    return list(latest[:CHARTED_RUNS])[::-1]

"""The caller's bests, averages and session in one mode."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, ConfigDict

from game import clock, models
from game.engine.modes import mode_named
from game.racing.averages import Average
from game.racing.pace import Pace
from game.store.averages import averages_of, read_counted_runs, session_of
from game.store.leaderboards import Order
from game.store.records import read_bests, read_pace
from game.web.identity import current_player_id

router = Router(tags=["Playing"])


class BestRun(BaseModel):
    attempt: int
    moves: int
    time_ms: int

    @classmethod
    def of(cls, result: models.Result | None) -> "BestRun | None":
        if not result:
            return None
        return cls(attempt=result.attempt_id, moves=result.moves, time_ms=result.time_ms)


class SessionRun(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    attempt: int
    moves: int
    time_ms: int | None
    dnf: str | None


class Record(BaseModel):
    fewest_moves: BestRun | None
    fastest: BestRun | None
    pace: Pace | None
    averages: list[Average]
    session: list[SessionRun]


@router.get("/me/records/{mode}", response=Record, summary="Read my record in a mode")
def get_record(request: HttpRequest, mode: str) -> Record:
    """My two bests, the fastest one's pace, and the averages and session of my solo runs."""
    key, player_id = mode_named(mode).key, current_player_id(request)
    bests = read_bests(player_id, [key]) if player_id else {}
    runs = read_counted_runs(player_id, [key])[key] if player_id else []
    fastest = bests.get((key, Order.TIME))
    return Record(
        fewest_moves=BestRun.of(bests.get((key, Order.MOVES))),
        fastest=BestRun.of(fastest),
        pace=read_pace(fastest) if fastest else None,
        averages=averages_of(runs),
        session=[SessionRun.model_validate(each) for each in session_of(runs, clock.now_ms())],
    )

"""A room's earlier races, as JSON and as a spreadsheet."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Router
from pydantic import BaseModel

from game.api.schemas import PageNumber, Player
from game.api.spreadsheets import Cell, as_text, csv_download, in_utc
from game.racing.attempt import PlacedResult, Status
from game.racing.race import Race
from game.rate_limits import Rate
from game.room_codes import read_code
from game.store.history import export_history, read_history
from game.web.identity import address_of, current_player_id
from game.web.invites import invite_origin

COLUMNS = ["name", "kind", "race", "in_series", "started_utc", "mode", "status", "place"]
COLUMNS += ["points", "moves", "optimal", "seconds", "review"]

router = Router(tags=["Playing"])


class PastAttempt(BaseModel):
    id: int
    player: Player
    mode: str
    optimal: int
    status: Status
    seq: int
    result: PlacedResult | None


class InSeries(BaseModel):
    race: int
    races: int


class PastRace(BaseModel):
    id: int
    number: int
    starts_at: int
    in_series: InSeries | None
    attempts: list[PastAttempt]


class RoomResults(BaseModel):
    races: list[PastRace]
    page: int
    pages: int
    total: int


@router.get("/rooms/{code}/results", response=RoomResults, summary="Read a room's results")
def get_results(request: HttpRequest, code: str, page: PageNumber = 1) -> RoomResults:
    """Its finished races, newest first."""
    found = read_history(read_code(code), page, current_player_id(request))
    races = [_past_race(number, race) for number, race in found.races]
    return RoomResults(races=races, page=page, pages=found.pages, total=found.total)


@router.get("/rooms/{code}/results/csv", summary="Download a room's results")
def get_results_csv(request: HttpRequest, code: str) -> HttpResponse:
    """A row for each attempt, for the host only."""
    code, origin = read_code(code), invite_origin(request)
    player_id = current_player_id(request)
    Rate.DOWNLOADS.spend(player_id or address_of(request))
    races = export_history(code, player_id)
    rows = (row for number, race in races for row in _rows(number, race, origin))
    return csv_download(f"hanoi-race-{code}.csv", COLUMNS, rows)


def _past_race(number: int, race: Race) -> PastRace:
    assert race.id
    return PastRace(
        id=race.id,
        number=number,
        starts_at=race.starts_at,
        in_series=_in_series(race),
        attempts=_attempts(race),
    )


def _in_series(race: Race) -> InSeries | None:
    series = race.series if race.counts else None
    return InSeries(race=series.played + 1, races=series.races) if series else None


def _attempts(race: Race) -> list[PastAttempt]:
    """Finishers first, by place."""
    places, attempts = race.places, []
    for key in [*places, *(key for key in race.attempts if key not in places)]:
        each = race.attempts[key]
        optimal = race.optimum_of(each)
        assert each.id
        attempts.append(
            PastAttempt(
                id=each.id,
                player=Player.model_validate(each.player),
                mode=race.mode_of(each).key,
                optimal=optimal,
                status=each.status,
                seq=each.board.seq,
                result=each.result.placed(places[key], optimal) if each.result else None,
            )
        )
    return attempts


def _rows(number: int, race: Race, origin: str) -> Iterator[list[Cell]]:
    started, points = in_utc(race.starts_at), race.points
    leg = _in_series(race)
    for each in _attempts(race):
        player, result = each.player, each.result
        yield [
            *(
                as_text(player.name),
                player.kind,
                number,
                f"{leg.race} of {leg.races}" if leg else None,
            ),
            *(started, each.mode, each.status),
            *(result.place if result else None, points.get(player.id, 0) if leg else None),
            *(each.seq, each.optimal, result.time_ms / 1000 if result else None),
            origin + reverse("review", args=[each.id]),
        ]

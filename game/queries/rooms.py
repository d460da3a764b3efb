"""Stored rooms, read into the state machine's types."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Sum

from game import models
from game.clock import DAY_MS
from game.engine.modes import MODES
from game.engine.puzzle import Puzzle
from game.models.player import player_kind
from game.queries.columns import read_opponent, read_script
from game.racing.attempt import Attempt, Board, Player, Result, Status, Unranked
from game.racing.playback import result_of
from game.racing.race import Phase, Race
from game.racing.room import Daily, Member, Room, Standing

# An unfinished solo run is offered again for this long after its last move.
RESUME_WITHIN_MS = 3_600_000
_PLAYER = ("player_id", "player__name", "player__opponent_kind", "player__user_id")


def read_room(row: models.Room) -> Room:
    members = row.members.order_by("id").values(
        *_PLAYER, "standing", "away_since", "sitting_out", "ready", "wins", "opponent"
    )
    return Room(
        code=row.code,
        mode=MODES[row.mode],
        solo=row.solo,
        host=row.host_id,
        members={each["player_id"]: _read_member(each) for each in members},
        race=_read_race(row.race) if row.race else None,
        locked=row.locked,
        rematch_at=row.rematch_at,
        host_until=row.host_until,
        version=row.version,
        casual=row.casual,
        daily=_read_daily(row.daily) if row.daily else None,
    )


def shared_room(code: str) -> models.Room | None:
    return models.Room.objects.select_related("host").filter(code=code, solo=False).first()


def solo_room(player_id: str) -> Room | None:
    """The room that the home page plays in."""
    row = models.Room.objects.filter(host_id=player_id, solo=True, daily=None).order_by("id").last()
    return read_room(row) if row else None


def has_run_to_resume(room: Room, now: int) -> bool:
    if not room.race or not room.under_way:
        return False
    [board] = (attempt.board for attempt in room.race.attempts.values())
    return board.began_at is not None and now - (board.began_at + board.t) < RESUME_WITHIN_MS


def rooms_due(now: int) -> list[str]:
    """The codes of rooms with a deadline that has passed, or with sockets on a dead server."""
    overdue = models.Room.objects.filter(wakes_at__lte=now).values_list("code", flat=True)
    cut_off = models.Connection.objects.filter(lease__expires_at__lte=now)
    return list({*overdue, *cut_off.values_list("room__code", flat=True)})


def room_progress(codes: Collection[str]) -> dict[str, tuple[int, int]]:
    """Each room's version and its race's number of moves: if neither has grown, nothing changed."""
    rooms = models.Room.objects.filter(code__in=codes)
    rows = rooms.annotate(moves=Sum("race__attempts__seq", default=0))
    return {code: (version, n) for code, version, n in rows.values_list("code", "version", "moves")}


def _read_player(row: Mapping[str, Any]) -> Player:
    kind = player_kind(row["player__opponent_kind"], row["player__user_id"])
    return Player(row["player_id"], row["player__name"], kind)


def _read_member(row: Mapping[str, Any]) -> Member:
    return Member(
        player=_read_player(row),
        standing=Standing(row["standing"]),
        away_since=row["away_since"],
        sitting_out=row["sitting_out"],
        ready=row["ready"],
        wins=row["wins"],
        opponent=row["opponent"] and read_opponent(row["opponent"]),
    )


def _read_daily(row: models.Daily) -> Daily:
    return Daily(row.day, Puzzle(**row.puzzle), closes_at=(row.day + 1) * DAY_MS)


def _read_race(row: models.Race) -> Race:
    # Plain values: a room of 100 is read on every join and finish, and model instances are slow.
    attempts = row.attempts.order_by("id").values(
        *_PLAYER,
        *("id", "status", "position", "seq", "t", "began_at", "script"),
        *("rated", "rating_change__before", "rating_change__after"),
        *("result__time_ms", "result__finished_at", "result__timed_on_arrival"),
        *("result__unranked", "result__hidden"),
    )
    return Race(
        id=row.id,
        mode=MODES[row.mode],
        puzzle=Puzzle(**row.puzzle),
        phase=Phase(row.phase),
        starts_at=row.starts_at,
        ends_at=row.ends_at,
        key=row.key,
        unranked=Unranked(row.unranked) if row.unranked else None,
        casual=row.casual,
        daily=row.daily_id,
        attempts={each["player_id"]: _read_attempt(each) for each in attempts},
    )


def _read_attempt(row: Mapping[str, Any]) -> Attempt:
    board = Board(row["position"], row["seq"], row["t"], row["began_at"])
    script = None if row["script"] is None else read_script(row["script"])
    rating = row["rating_change__before"], row["rating_change__after"]
    result = None
    if row["status"] == Status.SOLVED:
        result = _read_result(row) if script is None else result_of(board)
    return Attempt(
        id=row["id"],
        player=_read_player(row),
        board=board,
        status=Status(row["status"]),
        result=result,
        script=script,
        rated=row["rated"],
        rating=None if rating[0] is None else rating,
    )


def _read_result(row: Mapping[str, Any]) -> Result:
    unranked = Unranked.HIDDEN if row["result__hidden"] else row["result__unranked"]
    return Result(
        moves=row["seq"],
        time_ms=row["result__time_ms"],
        finished_at=row["result__finished_at"],
        timed_on_arrival=row["result__timed_on_arrival"],
        unranked=Unranked(unranked) if unranked else None,
    )

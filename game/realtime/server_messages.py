"""What the server sends, and the codes with which it closes a socket."""

from collections.abc import Mapping
from dataclasses import asdict
from enum import IntEnum
from typing import Any, Literal

from pydantic import BaseModel
from pydantic_core import to_json

from game.engine.distance import moves_remaining, optimal_moves
from game.engine.puzzle import Move, Position, Rule
from game.engine.rules import Illegal
from game.racing.attempt import Attempt, Board, Player, PlayerKind, Result, Status, Unranked
from game.racing.moves import Untimely
from game.racing.race import Phase, Race
from game.racing.room import Member, Room


class Close(IntEnum):
    SIGNED_OUT = 4401
    NO_SUCH_ROOM = 4404
    NOT_READING = 4408
    OVER_LIMIT = 4429
    SERVER_FAULT = 4500


class Strict(BaseModel, strict=True, extra="forbid"):
    def encode(self) -> str:
        return self.model_dump_json()


class BoardView(Strict):
    seq: int
    position: Position | None
    remaining: int | None


class AttemptProgress(BoardView):
    id: int


class MemberView(Strict):
    id: str
    name: str
    kind: PlayerKind
    connected: bool
    sitting_out: bool
    ready: bool
    wins: int


class PuzzleView(Strict):
    start: Position
    goal: Position
    pegs: int
    rule: Rule
    optimal: int


class ResultView(Strict):
    place: int
    moves: int
    optimal: int
    time_ms: int
    ranked: bool
    unranked_reason: Unranked | None
    timed_on_arrival: bool


class RatingView(Strict):
    before: int
    after: int


class AttemptView(AttemptProgress):
    player: Player
    status: Status
    t: int
    began_at: int | None
    result: ResultView | None
    rating: RatingView | None


class RaceView(Strict):
    id: int
    key: str
    mode: str
    starts_at: int
    ends_at: int | None
    rated: bool
    ended_by_host: bool
    unranked_reason: Unranked | None
    puzzle: PuzzleView | None
    attempts: list[AttemptView]
    finishers: int


class State(Strict):
    type: Literal["state"] = "state"
    version: int
    now: int
    code: str
    mode: str
    solo: bool
    locked: bool
    casual: bool
    host: str | None
    stands_in_for: str | None
    phase: Phase
    rematch_at: int | None
    players: list[MemberView]
    removed: list[Player]
    race: RaceView | None
    # Last, for `addressed`.
    you: str | None


class Ack(Strict):
    type: Literal["ack"] = "ack"
    attempt: int
    seq: int


class AckWithBoard(BoardView, Ack):
    pass


class Reject(Strict):
    type: Literal["reject"] = "reject"
    attempt: int
    seq: int
    code: Illegal | Untimely


class Progress(Strict):
    type: Literal["progress"] = "progress"
    attempts: list[AttemptProgress]


class Error(Strict):
    type: Literal["error"] = "error"
    code: str
    message: str


class Hint(Strict):
    type: Literal["hint"] = "hint"
    attempt: int
    seq: int
    position: Position
    move: Move


class Heartbeat(Strict):
    type: Literal["heartbeat"] = "heartbeat"
    now: int


class Pong(Strict):
    type: Literal["pong"] = "pong"
    sent: int
    now: int


ServerMessage = State | Ack | AckWithBoard | Reject | Progress | Error | Hint | Heartbeat | Pong


def ack_with_board(race: Race, attempt_id: int, board: Board) -> AckWithBoard:
    return AckWithBoard(attempt=attempt_id, **_shown(race, board))


def progress(race: Race, boards: Mapping[int, Board]) -> Progress:
    return Progress(
        attempts=[AttemptProgress(id=key, **_shown(race, boards[key])) for key in boards]
    )


def state(room: Room, boards: Mapping[int, Board], now: int) -> State:
    """The room as a watcher gets it. `boards` are those that have moved on since it was read."""
    return State(
        version=room.version,
        now=now,
        code=room.code,
        mode=room.mode.key,
        solo=room.solo,
        locked=room.locked,
        casual=room.casual,
        host=room.in_charge,
        stands_in_for=room.host if room.stand_in else None,
        phase=room.phase,
        rematch_at=room.rematch_at,
        players=[_member(member) for member in room.present],
        removed=[member.player for member in room.removed],
        race=_race(room.race, boards) if room.race else None,
        you=None,
    )


def addressed(encoded_state: str, you: str | None) -> str:
    """Fill in `you`, so that a state is encoded once however many sockets get it."""
    return f"{encoded_state.removesuffix('null}')}{to_json(you).decode()}}}"


def _member(member: Member) -> MemberView:
    return MemberView(
        id=member.player.id,
        name=member.player.name,
        kind=member.player.kind,
        connected=member.connected or member.opponent is not None,
        sitting_out=member.sitting_out,
        ready=member.ready,
        wins=member.wins,
    )


def _race(race: Race, boards: Mapping[int, Board]) -> RaceView:
    optimal, places = optimal_moves(race.puzzle), race.places

    def attempt(each: Attempt) -> AttemptView:
        assert each.id
        board = boards.get(each.id, each.board)
        return AttemptView(
            id=each.id,
            player=each.player,
            status=each.status,
            **_shown(race, board),
            t=board.t,
            began_at=board.began_at,
            result=_result(each.result, places[each.player.id], optimal) if each.result else None,
            rating=each.rating and RatingView(before=each.rating[0], after=each.rating[1]),
        )

    assert race.id
    return RaceView(
        id=race.id,
        key=race.key,
        mode=race.mode.key,
        starts_at=race.starts_at,
        ends_at=race.ends_at,
        rated=bool(race.rating_ranks) or any(each.rating for each in race.attempts.values()),
        ended_by_host=race.ended_by_host,
        unranked_reason=race.unranked,
        puzzle=None if race.is_secret else PuzzleView(**asdict(race.puzzle), optimal=optimal),
        attempts=[attempt(each) for each in race.attempts.values()],
        finishers=len(places) + len(race.erased_finishes),
    )


def _result(result: Result, place: int, optimal: int) -> ResultView:
    return ResultView(
        place=place,
        moves=result.moves,
        optimal=optimal,
        time_ms=result.time_ms,
        ranked=result.unranked is None,
        unranked_reason=result.unranked,
        timed_on_arrival=result.timed_on_arrival,
    )


def _shown(race: Race, board: Board) -> dict[str, Any]:
    """The fields of a BoardView, without what the race still keeps from its players."""
    if race.is_secret:
        return {"seq": board.seq, "position": None, "remaining": None}
    # In the daily puzzle it would tell a right move from a wrong one.
    hidden = race.daily is not None and race.phase is not Phase.FINISHED
    remaining = None if hidden else moves_remaining(race.puzzle, board.position)
    return {"seq": board.seq, "position": board.position, "remaining": remaining}

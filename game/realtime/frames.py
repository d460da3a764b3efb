"""What the server sends."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from pydantic_core import to_json

from game.engine.distance import moves_remaining, optimal_moves
from game.engine.puzzle import Move
from game.racing.attempt import Attempt, Board, Player, Result
from game.racing.race import Phase, Race
from game.racing.room import Member, Room

Json = dict[str, Any]


def encode(kind: str, **fields: object) -> str:
    return to_json({"type": kind, **fields}).decode()


def error(code: str, message: str) -> str:
    return encode("error", code=code, message=message)


def ack_with_board(race: Race, attempt_id: int, board: Board) -> str:
    return encode("ack", attempt=attempt_id, **_board(race, board))


def hint(attempt_id: int, board: Board, move: Move) -> str:
    return encode("hint", attempt=attempt_id, seq=board.seq, position=board.position, move=move)


def progress(race: Race, boards: Mapping[int, Board]) -> str:
    attempts = [{"id": key, **_board(race, board)} for key, board in boards.items()]
    return encode("progress", attempts=attempts)


def state(room: Room, boards: Mapping[int, Board], now: int) -> str:
    """The whole room but for `you`. `boards` are those that have moved on since it was read."""
    return encode(
        "state",
        version=room.version,
        now=now,
        code=room.code,
        mode=room.mode.key,
        solo=room.solo,
        locked=room.locked,
        casual=room.casual,
        host=room.host,
        phase=room.phase,
        rematch_at=room.rematch_at,
        players=[_member(member) for member in room.present],
        race=room.race and _race(room.race, boards),
    )


def addressed(state_frame: str, you: str | None) -> str:
    """Add `you` to a state, which is then encoded once however many sockets get it."""
    return f'{state_frame[:-1]},"you":{to_json(you).decode()}}}'


def _player(player: Player) -> Json:
    return {"id": player.id, "name": player.name, "kind": player.kind}


def _member(member: Member) -> Json:
    return {
        **_player(member.player),
        "connected": member.connected or member.opponent is not None,
        "sitting_out": member.sitting_out,
        "ready": member.ready,
        "wins": member.wins,
    }


def _race(race: Race, boards: Mapping[int, Board]) -> Json:
    optimal, places = optimal_moves(race.puzzle), race.places

    def attempt(each: Attempt) -> Json:
        assert each.id
        board = boards.get(each.id, each.board)
        return {
            "id": each.id,
            "player": _player(each.player),
            "status": each.status,
            **_board(race, board),
            "t": board.t,
            "began_at": board.began_at,
            "result": each.result and _result(each.result, places[each.player.id], optimal),
            "rating": each.rating and {"before": each.rating[0], "after": each.rating[1]},
        }

    return {
        "id": race.id,
        "key": race.key,
        "mode": race.mode.key,
        "starts_at": race.starts_at,
        "ends_at": race.ends_at,
        "rated": bool(race.rating_ranks),
        "unranked_reason": race.unranked,
        "puzzle": None if race.is_secret else {**asdict(race.puzzle), "optimal": optimal},
        "attempts": [attempt(each) for each in race.attempts.values()],
    }


def _board(race: Race, board: Board) -> Json:
    if race.is_secret:
        return {"seq": board.seq, "position": None, "remaining": None}
    # In the daily puzzle it would tell a right move from a wrong one.
    hidden = race.daily is not None and race.phase is not Phase.FINISHED
    remaining = None if hidden else moves_remaining(race.puzzle, board.position)
    return {"seq": board.seq, "position": board.position, "remaining": remaining}


def _result(result: Result, place: int, optimal: int) -> Json:
    return {
        "place": place,
        "moves": result.moves,
        "optimal": optimal,
        "time_ms": result.time_ms,
        "ranked": result.unranked is None,
        "unranked_reason": result.unranked,
        "timed_on_arrival": result.timed_on_arrival,
    }

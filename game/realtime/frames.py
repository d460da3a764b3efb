"""What the server sends."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from pydantic_core import to_json

from game.engine.distance import moves_remaining, optimal_moves
from game.engine.puzzle import Puzzle
from game.racing.attempt import Attempt, Board, Player, Result
from game.racing.race import Race
from game.racing.room import Member, Room

Json = dict[str, Any]


def encode(kind: str, **fields: object) -> str:
    return to_json({"type": kind, **fields}).decode()


def error(code: str, message: str) -> str:
    return encode("error", code=code, message=message)


def progress(puzzle: Puzzle, boards: Mapping[int, Board]) -> str:
    attempts = [{"id": key, **_board(puzzle, board)} for key, board in boards.items()]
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
    return {"id": player.id, "name": player.name}


def _member(member: Member) -> Json:
    return {
        **_player(member.player),
        "connected": member.connected,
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
            **_board(race.puzzle, board),
            "t": board.t,
            "began_at": board.began_at,
            "result": each.result and _result(each.result, places[each.player.id], optimal),
        }

    return {
        "id": race.id,
        "key": race.key,
        "mode": race.mode.key,
        "starts_at": race.starts_at,
        "ends_at": race.ends_at,
        "puzzle": {**asdict(race.puzzle), "optimal": optimal},
        "attempts": [attempt(each) for each in race.attempts.values()],
    }


def _board(puzzle: Puzzle, board: Board) -> Json:
    remaining = moves_remaining(puzzle, board.position)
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

"""Help that only solo play has: hints, and practice from a position in a replay."""

from game import clock
from game.engine.distance import best_move
from game.engine.puzzle import Move
from game.queries.replays import read_replay
from game.racing import commands
from game.racing.attempt import Board
from game.services.rooms import change_room


def take_hint(code: str, player_id: str, attempt_id: int) -> tuple[Board, Move]:
    """The committed board and its best move, once the run is stored as unranked."""
    race = change_room(code, lambda room: commands.take_hint(room, player_id, attempt_id)).race
    assert race
    board = race.attempts[player_id].board
    return board, best_move(race.puzzle, board.position)


def start_practice(code: str, player_id: str, attempt_id: int, seq: int, key: str) -> None:
    now = clock.now_ms()
    replay = read_replay(attempt_id, player_id, now)
    puzzle = replay.puzzle_from(seq)
    change_room(code, lambda room: commands.start(room, player_id, now, replay.mode, key, puzzle))

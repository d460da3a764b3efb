"""What only solo play has: a run to come back to, hints, and practice from a replay."""

from django.db.models import Max, Q

from game import clock, models
from game.engine.distance import best_move
from game.engine.modes import DAILY_MODE
from game.engine.plan import Aim, plan
from game.engine.puzzle import Move
from game.racing import commands
from game.racing.attempt import Board, Status
from game.racing.room import Room
from game.store.daily import past_puzzle
from game.store.replays import read_replay
from game.store.room_rows import read_room
from game.store.rooms import locked_room


def solo_room(player_id: str, training: bool = False) -> Room | None:
    """The room that the home page plays in, or the one that the training path does."""
    has_lesson = Q(race__lesson__gt="")
    rooms = models.Room.objects.filter(host_id=player_id, solo=True, daily=None)
    rooms = rooms.filter(has_lesson) if training else rooms.exclude(has_lesson)
    # Signing in adds the guest's room to the account's, and either may hold an unfinished run.
    unfinished = Q(race__attempts__status=Status.PLAYING)
    moves = Max("race__attempts__seq", filter=unfinished, default=0)
    row = rooms.annotate(moves=moves).order_by("moves", "changed_at").last()
    return read_room(row) if row else None


def take_hint(code: str, player_id: str, attempt_id: int) -> tuple[Board, Move, list[Aim]]:
    """The committed board, its best move and why, once the run is stored as unranked."""
    with locked_room(code) as change:
        change.room = commands.take_hint(change.room, player_id, attempt_id)
    race = change.room.race
    assert race
    board = race.attempts[player_id].board
    return board, best_move(race.puzzle, board.position), plan(race.puzzle, board.position)


def start_past_daily(code: str, player_id: str, day: int, key: str) -> None:
    now = clock.now_ms()
    puzzle = past_puzzle(day, now)
    with locked_room(code) as change:
        change.room = commands.start(change.room, player_id, now, DAILY_MODE, key, puzzle)


def start_practice(code: str, player_id: str, attempt_id: int, seq: int, key: str) -> None:
    now = clock.now_ms()
    replay = read_replay(attempt_id, player_id, now)
    puzzle = replay.puzzle_from(seq)
    with locked_room(code) as change:
        change.room = commands.start(change.room, player_id, now, replay.mode, key, puzzle)

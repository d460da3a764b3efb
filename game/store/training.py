"""A player's way along the training path. It is read from their results, so it follows them."""

from enum import StrEnum

from game import clock, models
from game.racing import commands
from game.racing.attempt import Unranked
from game.racing.training import LESSONS
from game.store.leaderboards import TRAINING
from game.store.rooms import locked_room


class Earned(StrEnum):
    WITH_HINTS = "with_hints"
    UNAIDED = "unaided"


def start_lesson(code: str, player_id: str, lesson_key: str, key: str) -> None:
    with locked_room(code) as change:
        lesson = LESSONS[lesson_key]
        change.room = commands.start_lesson(change.room, player_id, clock.now_ms(), lesson, key)


def read_progress(player_id: str) -> dict[str, Earned]:
    """By the key of each lesson whose goal they have met."""
    results = models.Result.objects.filter(player=player_id, mode=TRAINING)
    earned = {}
    for key, moves, unranked in results.values_list("attempt__race__lesson", "moves", "unranked"):
        if key in LESSONS and moves <= LESSONS[key].most_moves:
            if unranked != Unranked.HINTED:
                earned[key] = Earned.UNAIDED
            earned.setdefault(key, Earned.WITH_HINTS)
    return earned

"""The daily puzzle: a solo room that can be started once. Days count from the Unix epoch."""

from dataclasses import asdict
from itertools import count, takewhile
from random import SystemRandom

from django.db import transaction

from game import clock, models
from game.clock import DAY_MS
from game.engine.modes import DAILY_MODE
from game.racing.attempt import Status, Unranked
from game.racing.room import DAILY_GRACE_MS
from game.store.leaderboards import DAILY
from game.store.locks import lock_players
from game.store.rooms import create_room


def daily_room(player: models.Player) -> str:
    """The code of the player's room for today's puzzle."""
    now = clock.now_ms()
    with transaction.atomic():
        daily, _ = models.Daily.objects.get_or_create(
            day=now // DAY_MS, defaults={"puzzle": asdict(DAILY_MODE.draw(SystemRandom()))}
        )
        lock_players(player.id)
        attempt = attempt_in_hand(player.id, now)
        room = attempt.race.room if attempt else player.hosted_rooms.filter(daily=daily).first()
        return room.code if room else create_room(player, DAILY_MODE, solo=True, daily=daily)


def daily_attempt(player_id: str, day: int) -> models.Attempt | None:
    """The attempt that counts. Only players who have merged can have another."""
    attempts = models.Attempt.objects.filter(player_id=player_id, race__daily=day)
    return attempts.select_related("race__room", "result").order_by("began_at", "id").first()


def attempt_in_hand(player_id: str, now: int) -> models.Attempt | None:
    """Today's attempt, or one that began shortly before midnight and is still being played."""
    earlier = daily_attempt(player_id, (now - DAILY_GRACE_MS) // DAY_MS)
    if earlier and earlier.status == Status.PLAYING:
        return earlier
    return daily_attempt(player_id, now // DAY_MS)


def attempt_past_midnight(player_id: str, now: int) -> models.Attempt | None:
    """Yesterday's attempt, if it was solved today or ran out of time."""
    attempt = daily_attempt(player_id, now // DAY_MS - 1)
    if not attempt or attempt.status == Status.TIMED_OUT:
        return attempt
    solved_today = (
        hasattr(attempt, "result") and attempt.result.finished_at // DAY_MS == now // DAY_MS
    )
    return attempt if solved_today else None


def streak(player_id: str, now: int) -> int:
    """How many days running the player has solved it. Today can still be played."""
    results = models.Result.objects.filter(player_id=player_id, mode=DAILY, hidden=False)
    beginnings = results.exclude(unranked=Unranked.SECOND_TRY).values_list("began_at", flat=True)
    days = {began_at // DAY_MS for began_at in beginnings}
    today = now // DAY_MS
    last = today if today in days else today - 1
    return len(list(takewhile(days.__contains__, count(last, -1))))

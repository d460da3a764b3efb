"""The daily puzzle: a solo room that can be started once."""

from dataclasses import asdict
from random import SystemRandom

from django.db import transaction

from game import clock, models
from game.engine.modes import DAILY_MODE
from game.queries.daily import attempt_in_hand
from game.services.results import lock_player
from game.services.rooms import create_room


def daily_room(player: models.Player) -> str:
    """The code of the player's room for today's puzzle."""
    now = clock.now_ms()
    with transaction.atomic():
        daily, _ = models.Daily.objects.get_or_create(
            day=now // clock.DAY_MS, defaults={"puzzle": asdict(DAILY_MODE.draw(SystemRandom()))}
        )
        lock_player(player.id)
        attempt = attempt_in_hand(player.id, now)
        room = attempt.race.room if attempt else player.hosted_rooms.filter(daily=daily).first()
        return room.code if room else create_room(player, DAILY_MODE, solo=True, daily=daily)

"""Race now: whoever is waiting goes into one public room."""

from collections import Counter

from django.db import transaction
from django.db.models import Q

from game import clock, models
from game.engine.modes import PUBLIC_MODE
from game.racing import commands
from game.racing.attempt import Player, Status
from game.racing.race import Phase
from game.racing.room import Standing
from game.rate_limits import Rate
from game.store.locks import lock_rooms
from game.store.rooms import create_room, locked_room

MOST_MATCHED = 8
# How long someone who was just sent to a room has to open it.
ARRIVAL_MS = 10_000
UNDER_WAY = [Phase.COUNTDOWN, Phase.RUNNING]


def find_race(player: models.Player, address: str) -> str:
    """The code of the room to wait in. Asking again moves a lone player to someone else."""
    with transaction.atomic():
        models.Queue.objects.select_for_update().get_or_create(mode=PUBLIC_MODE.key)
        now = clock.now_ms()
        seats = player.memberships.filter(room__host=None, standing=Standing.PRESENT)
        racing = seats.filter(
            room__race__attempts__player=player, room__race__attempts__status=Status.PLAYING
        )
        if code := racing.values_list("room__code", flat=True).first():
            return code

        own = list(seats.values_list("room__code", flat=True))
        # Not a room where a rival, who may have walked away, is still in the last race.
        free = seats.exclude(room__race__phase__in=UNDER_WAY).values_list("room__code", flat=True)
        code = _room_with_company(player.id, own, now) or free.first()
        if not code:
            Rate.ROOMS.spend(address)
            code = create_room(None, PUBLIC_MODE, solo=False)
        lock_rooms(Q(code__in=[code, *own]))
        for other in own:
            if other != code:
                with locked_room(other) as change:
                    change.room = commands.leave(change.room, player.id)
        racer = Player(player.id, player.name, player.kind)
        with locked_room(code) as change:
            change.room = commands.queue(change.room, racer, now)
    return code


def _room_with_company(player_id: str, own: list[str], now: int) -> str | None:
    around = Q(away_since=None) | Q(away_since__gt=now - ARRIVAL_MS)
    waiting = (
        models.Member.objects.filter(around, ready=True, room__host=None)
        .exclude(room__race__phase__in=UNDER_WAY)
        .exclude(player_id=player_id)
    )
    counts = Counter(waiting.order_by("room_id").values_list("room__code", flat=True))
    with_space = [code for code, count in counts.items() if count < MOST_MATCHED]
    return min(with_space, key=lambda code: code not in own, default=None)

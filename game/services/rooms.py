"""The strict path: lock a room, run the state machine, store the result, then announce it."""

import secrets
from dataclasses import replace

from django.db import transaction
from django.dispatch import Signal

from game import clock, models
from game.engine.modes import Mode
from game.queries.rooms import read_room
from game.racing import timeline
from game.racing.room import Room, Standing
from game.room_codes import generate_code
from game.services.room_store import store_room

# Sent with `room` once a change to it is committed.
room_changed = Signal()


class NoSuchRoomError(LookupError):
    pass


def create_room(
    host: models.Player | None, mode: Mode, solo: bool, daily: models.Daily | None = None
) -> str:
    """Make a room and return its code. Without a host it is public."""
    now = clock.now_ms()
    fields = {"mode": mode.key, "solo": solo, "host": host, "daily": daily, "changed_at": now}
    with transaction.atomic():
        created = False
        while not created:
            row, created = models.Room.objects.get_or_create(fields, code=generate_code(solo))
        if host:
            row.members.create(player=host, standing=Standing.PRESENT, away_since=now)
    return row.code


def change_room(code: str, command: timeline.Command, now: int | None = None) -> Room:
    """Run a command, by default given at present. A refusal is raised and changes nothing."""
    with transaction.atomic():
        row = lock_room(code)
        # The time is read under the lock, so that a wait for it cannot eat a countdown.
        return change_locked_room(row, command, clock.now_ms() if now is None else now)


def wake_room(code: str) -> Room:
    """Act on whatever is due. Any process may do this at any time."""
    return change_room(code, lambda room: room)


def republish_room(code: str) -> None:
    """Tell a room's sockets of a change made around it, such as a new name."""
    change_room(code, lambda room: replace(room, version=room.version + 1))


def lock_room(code: str) -> models.Room:
    try:
        return models.Room.objects.select_for_update().get(code=code)
    except models.Room.DoesNotExist:
        raise NoSuchRoomError(code) from None


def lock_rooms_of(*players: models.Player) -> list[models.Room]:
    """Every room that has one of them on record. Rooms are locked before players, in id order."""
    seats = models.Member.objects.filter(player__in=players)
    rooms = models.Room.objects.filter(id__in=seats.values("room_id"))
    return list(rooms.order_by("id").select_for_update())


def change_locked_room(row: models.Room, command: timeline.Command, now: int) -> Room:
    before = replace(read_room(row), luck=secrets.randbits(128))
    after = timeline.step(_after_outages(row, before), command, now)
    if after == before:
        return before
    room = store_room(row, before, replace(after, version=before.version + 1), now)
    transaction.on_commit(lambda: room_changed.send(sender=models.Room, room=room))
    return room


def _after_outages(row: models.Room, room: Room) -> Room:
    """Account for sockets whose server died, before any deadline can be held against them."""
    now = clock.now_ms()
    dead = row.connections.filter(lease__expires_at__lte=now)
    last_seen = dict(dead.values_list("player_id", "lease__renewed_at"))
    if not last_seen:
        return room
    dead.delete()
    still_connected = set(row.connections.values_list("player_id", flat=True))
    cut_off = last_seen.keys() - still_connected
    return timeline.survive_outage(room, cut_off, min(last_seen.values()), now)

"""Making, finding and changing rooms. All but a plain move goes through `locked_room`."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import F, Sum
from django.dispatch import Signal

from game import clock, models
from game.engine.modes import Mode
from game.racing import timeline
from game.racing.room import Room, Standing
from game.room_codes import generate_code
from game.store.room_rows import read_room, store_room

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


@dataclass(slots=True)
class Change:
    row: models.Room
    now: int
    room: Room


@contextmanager
def locked_room(code: str, now: int | None = None) -> Iterator[Change]:
    """Lock a room, for the block to put the next one in `change.room`.

    Deadlines that have passed come first, and the change's consequences after it. The difference
    is stored, and announced once it is committed. Only an exception, not a `return`, undoes it.
    """
    with transaction.atomic():
        try:
            row = models.Room.objects.select_for_update().get(code=code)
        except models.Room.DoesNotExist:
            raise NoSuchRoomError(code) from None
        # The time is read under the lock, so that a wait for it cannot eat a countdown.
        now = clock.now_ms() if now is None else now
        before = replace(read_room(row), luck=secrets.randbits(128))
        change = Change(row, now, timeline.settle(_after_outages(row, before), now))
        yield change
        change.room = timeline.settle(change.room, now)
        if change.room != before:
            after = replace(change.room, version=before.version + 1)
            room = change.room = store_room(row, before, after, now)
            transaction.on_commit(lambda: room_changed.send(sender=models.Room, room=room))


def wake_room(code: str) -> Room:
    """Act on whatever is due. Any process may do this at any time."""
    with locked_room(code) as change:
        pass
    return change.room


def republish_room(code: str) -> None:
    """Tell a room's sockets of a change made around it, such as a new name."""
    with locked_room(code) as change:
        change.room = replace(change.room, version=change.room.version + 1)


def republish_rooms(rows: Collection[models.Room]) -> None:
    """The same for any number of locked rooms. Watchers of an empty one catch up by themselves."""
    rooms = models.Room.objects.filter(id__in=[row.id for row in rows])
    rooms.update(version=F("version") + 1)
    for code in set(rooms.filter(connections__isnull=False).values_list("code", flat=True)):
        republish_room(code)


def shared_room(code: str) -> models.Room | None:
    return models.Room.objects.select_related("host", "club").filter(code=code, solo=False).first()


def rooms_due(now: int) -> list[str]:
    """The codes of rooms with a deadline that has passed, or with sockets on a dead server."""
    overdue = models.Room.objects.filter(wakes_at__lte=now).values_list("code", flat=True)
    cut_off = models.Connection.objects.filter(lease__expires_at__lte=now)
    return list({*overdue, *cut_off.values_list("room__code", flat=True)})


def room_progress(codes: Collection[str]) -> dict[str, tuple[int, int]]:
    """Each room's version and its race's number of moves: if neither has grown, nothing changed."""
    rooms = models.Room.objects.filter(code__in=codes)
    rows = rooms.annotate(moves=Sum("race__attempts__seq", default=0))
    return {code: (version, n) for code, version, n in rows.values_list("code", "version", "moves")}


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

"""Who is connected. It hangs on one lease per process, so a crash leaves no phantom players."""

from dataclasses import replace
from uuid import UUID

from django.db import transaction

from game import clock, models
from game.racing import commands
from game.racing.attempt import Player
from game.racing.room import Room, Standing
from game.store.clubs import is_member
from game.store.rooms import Change, NoSuchRoomError, locked_room

LEASE_MS = 10_000
# A lease that has not been renewed for this long has missed its turn.
SILENT_MS = 3_000


class LeaseLapsedError(Exception):
    """A socket recorded under a lapsed lease would have its outage counted a second time."""


def take_lease() -> int:
    now = clock.now_ms()
    return int(models.Lease.objects.create(renewed_at=now, expires_at=now + LEASE_MS).id)


def renew_lease(lease_id: int) -> bool:
    """False if the lease has lapsed: its sockets may have been written off already."""
    with transaction.atomic():
        now = clock.now_ms()
        live = models.Lease.objects.filter(id=lease_id, expires_at__gt=now)
        expiry = live.values_list("expires_at", flat=True).first() or 0
        live.update(renewed_at=now, expires_at=now + LEASE_MS)
    # Other processes saw the old expiry until the commit.
    return clock.now_ms() < expiry


def give_up_lease(lease_id: int) -> None:
    """For a process that is stopping, so that the others need not wait for its lease to lapse."""
    models.Lease.objects.filter(id=lease_id).update(expires_at=0)


def expire_all_leases() -> None:
    """For a lone process that has just started: whoever served this database before it has gone."""
    models.Lease.objects.update(expires_at=0)


def connect(code: str, player_id: str, socket_id: UUID, lease_id: int) -> Room:
    """Record a socket and seat its player. Doing it again for the same socket is harmless."""
    with locked_room(code) as change:
        if not models.Lease.objects.filter(id=lease_id, expires_at__gt=clock.now_ms()).exists():
            raise LeaseLapsedError
        player = models.Player.objects.filter(id=player_id).first()
        if not player:
            raise commands.RefusedError("not_a_player", "This player has merged or been deleted.")
        if change.row.club_id and not is_member(change.row.club_id, player_id):
            raise NoSuchRoomError(code)
        change.room = commands.join(change.room, Player(player.id, player.name, player.kind))
        _note_silent_server(change, player_id)
        models.Connection(socket_id, room=change.row, player=player, lease_id=lease_id).save()
    return change.room


def _note_silent_server(change: Change, player_id: str) -> None:
    """A racer can be back, through another process, before their first one's lease has lapsed."""
    race = change.room.race
    if not race or player_id not in race.playing:
        return
    silent = change.row.connections.filter(
        player_id=player_id, lease__renewed_at__lt=change.now - SILENT_MS
    )
    if since := silent.values_list("lease__renewed_at", flat=True).first():
        change.room = replace(change.room, race=race.after_outage(since, change.now))


def players_in(room: models.Room) -> list[str]:
    """The ids of those who are connected now."""
    sockets = room.connections.filter(lease__expires_at__gt=clock.now_ms())
    seats = room.members.filter(standing=Standing.PRESENT, player__in=sockets.values("player"))
    return list(seats.order_by("id").values_list("player_id", flat=True))


def disconnect(code: str, player_id: str, socket_id: UUID) -> None:
    with locked_room(code) as change:
        sockets = change.row.connections
        sockets.filter(id=socket_id).delete()
        if not sockets.filter(player_id=player_id).exists():
            change.room = commands.drop(change.room, player_id, change.now)

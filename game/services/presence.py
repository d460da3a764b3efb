"""Who is connected. It hangs on one lease per process, so a crash leaves no phantom players."""

from uuid import UUID

from django.db import transaction

from game import clock, models
from game.racing import commands
from game.racing.attempt import Player
from game.racing.room import Room
from game.services.rooms import change_locked_room, lock_room

LEASE_MS = 10_000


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
    with transaction.atomic():
        row = lock_room(code)
        if not models.Lease.objects.filter(id=lease_id, expires_at__gt=clock.now_ms()).exists():
            raise LeaseLapsedError
        stored = models.Player.objects.filter(id=player_id).first()
        if not stored:
            raise commands.RefusedError("not_a_player", "This player has merged or been deleted.")
        player = Player(player_id, stored.name, stored.kind)
        room = change_locked_room(row, lambda room: commands.join(room, player), clock.now_ms())
        models.Connection.objects.update_or_create(
            id=socket_id, defaults={"room": row, "player_id": player_id, "lease_id": lease_id}
        )
    return room


def disconnect(code: str, player_id: str, socket_id: UUID) -> None:
    with transaction.atomic():
        row = lock_room(code)
        now = clock.now_ms()

        # As a command, so that it runs after any outage of this very socket is accounted for.
        def drop_if_last(room: Room) -> Room:
            row.connections.filter(id=socket_id).delete()
            has_another = row.connections.filter(player_id=player_id).exists()
            return room if has_another else commands.drop(room, player_id, now)

        change_locked_room(row, drop_if_last, now)

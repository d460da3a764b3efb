"""Making and renaming players."""

from django.db import transaction

from game import clock, models
from game.names import generate_name, settle_name
from game.services.rooms import republish_room


def create_guest(typed_name: str | None = None) -> models.Player:
    name = generate_name() if typed_name is None else settle_name(typed_name)
    return models.Player.objects.create(name=name, seen_at=clock.now_ms())


def rename_player(player: models.Player, typed_name: str) -> None:
    player.name = settle_name(typed_name)
    # Rooms that nobody is in read the name afresh when somebody comes.
    showing = player.memberships.filter(room__connections__isnull=False)
    with transaction.atomic():
        # Rooms before the player: the order in which a finish takes the same locks.
        rooms = models.Room.objects.filter(members__in=showing).order_by("id")
        codes = list(rooms.select_for_update(of=["self"]).values_list("code", flat=True))
        player.save(update_fields=["name"])
        for code in codes:
            republish_room(code)


def note_visit(player: models.Player) -> bool:
    """Record that a player is still around, at most once a day. Returns whether it did."""
    now = clock.now_ms()
    if now - player.seen_at < clock.DAY_MS:
        return False
    player.seen_at = now
    player.save(update_fields=["seen_at"])
    return True

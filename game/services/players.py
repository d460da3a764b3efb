"""Making and renaming players."""

import secrets

from django.db import IntegrityError, transaction
from django.db.models import Q

from game import clock, models
from game.names import BadNameError, generate_name, name_key, settle_name
from game.services.rooms import republish_room


class NameTakenError(BadNameError):
    def __init__(self) -> None:
        super().__init__("A registered player has that name. If it is you, sign in.")


def create_guest(typed_name: str | None = None) -> models.Player:
    name = _generated_name() if typed_name is None else available_name(typed_name)
    return models.Player.objects.create(name=name, seen_at=clock.now_ms())


def rename_player(player: models.Player, typed_name: str) -> None:
    """A registered player signs in under the new name from then on."""
    name = available_name(typed_name, player.user_id)
    stored_name = models.Player.objects.get(id=player.id).name
    # Rooms that nobody is in read the name afresh when somebody comes.
    showing = player.memberships.filter(room__connections__isnull=False)
    with transaction.atomic():
        # Rooms before the player: the order in which a finish takes the same locks.
        rooms = models.Room.objects.filter(members__in=showing).order_by("id")
        codes = list(rooms.select_for_update(of=["self"]).values_list("code", flat=True))
        player.name = name
        player.save(update_fields=["name"])
        player.ghosts.update(name=name)
        # An operator's account can have a username of its own, which stays.
        account = models.User.objects.filter(player=player, username=name_key(stored_name))
        try:
            account.update(username=name_key(name))
        except IntegrityError:
            raise NameTakenError from None
        for code in codes:
            republish_room(code)


def available_name(typed_name: str, user_id: int | None = None) -> str:
    """The settled name, unless another account than this one has it."""
    name = settle_name(typed_name)
    if _is_registered(name, user_id):
        raise NameTakenError
    return name


def note_visit(player: models.Player) -> bool:
    """Record that a player is still around, at most once a day. Returns whether it did."""
    now = clock.now_ms()
    if now - player.seen_at < clock.DAY_MS:
        return False
    player.seen_at = now
    player.save(update_fields=["seen_at"])
    return True


def _generated_name() -> str:
    name = generate_name()
    while _is_registered(name):
        name = f"{generate_name()} {secrets.randbelow(10_000)}"
    return name


def _is_registered(name: str, but_for: int | None = None) -> bool:
    return models.User.objects.filter(~Q(pk=but_for), username=name_key(name)).exists()

"""Registering, and signing in on a device where one has played as a guest."""

from django.db import IntegrityError, transaction

from game import models
from game.names import name_key, settle_name
from game.racing.commands import RefusedError
from game.services.merging import merge_players
from game.services.players import NameTakenError, rename_player
from game.services.rooms import lock_rooms_of


def register(player: models.Player, typed_name: str, password: str, email: str) -> models.User:
    """Give a guest an account. Their runs stay theirs."""
    name = settle_name(typed_name)
    user = models.User(username=name_key(name), email=email)
    # Slow on purpose, so it is done before the database is locked.
    user.set_password(password)
    try:
        with transaction.atomic():
            lock_rooms_of(player)
            user.save()
            if not models.Player.objects.filter(id=player.id, user=None).update(user=user):
                raise RefusedError("registered", "This player has just been registered.")
            player.user = user
            rename_player(player, name)
    except IntegrityError:
        raise NameTakenError from None
    return user


def claim_guest(user: models.User, guest: models.Player) -> None:
    if account := models.Player.objects.filter(user=user).first():
        merge_players(guest, account)
    else:
        # An operator's account, made on the command line, has had no player so far.
        models.Player.objects.filter(id=guest.id).update(user=user)

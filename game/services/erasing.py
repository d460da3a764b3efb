"""Deleting a player, at their own request, with all that is stored about them."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from game import clock, models
from game.racing import commands
from game.racing.room import Room
from game.services.rooms import change_locked_room, lock_rooms_of, republish_room


def erase_player(player: models.Player) -> None:
    with transaction.atomic():
        # A ghost bears its original's name and moves.
        for ghost in player.ghosts.all():
            erase_player(ghost)
        rooms = [row for row in lock_rooms_of(player) if _withdraw(row, player)]
        player.results.all().delete()
        rivals = models.Attempt.objects.filter(race=OuterRef("pk")).exclude(player=player)
        models.Race.objects.filter(~Exists(rivals), attempts__player=player).delete()
        if player.user:
            player.user.delete()
        player.delete()
        for row in rooms:
            republish_room(row.code)


def _withdraw(row: models.Room, player: models.Player) -> bool:
    """Take the player out of a room. Returns whether the room goes on without them."""

    def leave(room: Room) -> Room:
        return commands.leave(room, player.id) if room.has(player.id) else room

    room = change_locked_room(row, leave, clock.now_ms())
    if room.race and room.under_way and player.id in room.race.rating_ranks:
        # Vanishing now would take a win from whoever is still racing.
        raise commands.RefusedError(
            "rated_race", "Your rated race is not over yet. Try again when it is."
        )
    if room.host != player.id:
        return True
    heirs = [key for key, each in room.members.items() if key != player.id and not each.opponent]
    if heirs:
        row.host_id = max(heirs, key=room.has)
        row.save(update_fields=["host"])
    else:
        row.delete()
    return bool(heirs)

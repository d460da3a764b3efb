"""Row locks, held until the transaction ends. Take rooms before players, or risk a deadlock."""

from django.db.models import Q

from game import models


def lock_rooms(which: Q) -> list[models.Room]:
    return list(models.Room.objects.filter(which).order_by("id").select_for_update())


def lock_rooms_of(*players: models.Player) -> list[models.Room]:
    """Every room that has one of them on record."""
    seats = models.Member.objects.filter(player__in=players)
    return lock_rooms(Q(id__in=seats.values("room_id")))


def lock_players(*player_ids: str) -> None:
    """One player can finish in two rooms at once, and each finish reads their best so far."""
    players = models.Player.objects.filter(id__in=player_ids).order_by("id")
    # no_key: rows that merely refer to a player, such as a new attempt, need not wait.
    list(players.select_for_update(no_key=True).values_list("id"))

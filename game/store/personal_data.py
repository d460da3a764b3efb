"""Everything that is stored about a player, for them to download or to delete."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Case, Exists, F, Model, OuterRef, Q, When
from django.forms.models import model_to_dict

from game import models
from game.racing import commands
from game.racing.race import Phase
from game.store.club_owners import bequeath_clubs
from game.store.locks import lock_rooms_and_clubs_of, lock_rooms_of
from game.store.moderation_records import export_records
from game.store.places import keep_places
from game.store.ratings import settle_corrections
from game.store.replays import moves_by_attempt
from game.store.rooms import locked_room, republish_room

_CLUB_FIELDS = ["name", "name_imposed", "joined_at", "removed"]
_SEAT_FIELDS = ["generated_name", "frozen_name", "wins", "points", "load", "clear_wins"]
_RESULT_FIELDS = ["moves", "optimal", "time_ms", "finished_at", "unranked", "hidden"]


def export_player(player: models.Player) -> dict[str, Any]:
    moves = moves_by_attempt(models.Step.objects.filter(attempt__player=player))
    attempts = player.attempts.select_related("race", "result", "rating_change").order_by("id")
    former_names = models.FormerName.objects.filter(user__player=player)
    # No code of a club or its room, as they may have been removed from it.
    room_code = Case(When(room__club=None, then=F("room__code")))
    return {
        "player": {"id": player.id, "name": player.name, "seen_at": player.seen_at},
        "account": _fields(player, "user", ["email", "date_joined", "last_login"]),
        "former_names": list(former_names.values_list("key", flat=True)),
        "merged_guests": list(player.merged_guests.values_list("id", flat=True)),
        "rating": _fields(player, "rating", ["points", "mu", "sigma", "races"]),
        "moderation": export_records(player),
        "rooms": list(player.memberships.values(*_SEAT_FIELDS, code=room_code).order_by("id")),
        "clubs": list(
            player.club_memberships.order_by("id").values(
                *_CLUB_FIELDS, club_name=F("club__name"), owner=Q(club__owner=player)
            )
        ),
        "runs": [
            {
                "id": attempt.id,
                "mode": attempt.mode.key,
                "daily": attempt.race.daily_id is not None,
                # A scramble is secret until go.
                "puzzle": None if attempt.race.phase == Phase.COUNTDOWN else asdict(attempt.puzzle),
                "status": attempt.status,
                "began_at": attempt.began_at,
                "moves": moves[attempt.id],
                "result": _fields(attempt, "result", _RESULT_FIELDS),
                "rating": _rating_change(attempt),
            }
            for attempt in attempts
        ],
    }


def _rating_change(attempt: models.Attempt) -> dict[str, int] | None:
    change = getattr(attempt, "rating_change", None)
    if not change or change.void:
        return None
    return {"before": change.before, "after": change.after + change.correction}


def _fields(owner: object, relation: str, names: list[str]) -> dict[str, Any] | None:
    related = getattr(owner, relation, None)
    return related and model_to_dict(related, names)


def erase_player(player: models.Player) -> None:
    with transaction.atomic():
        lock_rooms_and_clubs_of(player, *player.ghosts.all())
        # A ghost bears its original's name and moves.
        for ghost in player.ghosts.all():
            erase_player(ghost)
        bequeath_clubs(player)
        rooms = [row for row in lock_rooms_of(player) if _withdraw(row, player)]
        _strike_from_log(models.Player, [player.id, *player.merged_guests.values_list(flat=True)])
        _strike_from_log(models.Result, player.results.values_list("pk", flat=True))
        rivals = models.Attempt.objects.exclude(player=player)
        keep_places(player.attempts.filter(Exists(rivals.filter(race=OuterRef("race")))))
        settle_corrections(player)
        player.results.all().delete()
        alone = ~Exists(rivals.filter(race=OuterRef("pk")))
        models.Race.objects.filter(alone, attempts__player=player).delete()
        player.delete()
        if player.user:
            _erase_user(player.user)
        for row in rooms:
            republish_room(row.code)


def erase_account(user: models.User) -> None:
    if player := models.Player.objects.filter(user=user).first():
        erase_player(player)
    else:
        _erase_user(user)


def _erase_user(user: models.User) -> None:
    user.forget_failed_sign_ins()
    _strike_from_log(models.User, [user.pk])
    user.delete()


def _strike_from_log(model: type[Model], keys: Iterable[object]) -> None:
    """The admin's log names what was changed. It keeps the change, and loses the name."""
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    # Not by a list of keys: a player can have more results than a query can have parameters.
    for key in set(entries.values_list("object_id", flat=True)) & set(map(str, keys)):
        entries.filter(object_id=key).update(object_repr="(deleted)")


def _withdraw(row: models.Room, player: models.Player) -> bool:
    """Take the player out of a room. Returns whether the room goes on without them."""
    with locked_room(row.code) as change:
        if change.room.has(player.id):
            change.room = commands.leave(change.room, player.id)
    room = change.room
    if room.race and room.under_way and player.id in room.race.rating_ranks:
        # Vanishing now would take a win from whoever is still racing.
        raise commands.RefusedError(
            "rated_race", "Your rated race is not over yet. Try again when it is."
        )
    if room.host != player.id:
        return True
    heirs = [key for key, each in room.members.items() if key != player.id and not each.opponent]
    if heirs:
        row.host_id = room.stand_in or max(heirs, key=room.has)
        row.save(update_fields=["host"])
    else:
        row.delete()
    return bool(heirs)

"""People's names in a room: a generated one, a frozen one, their club's, or their own."""

from collections.abc import Iterable

from django.db.models import OuterRef, Subquery

from game import models
from game.names import distinct_names

FORMER_MEMBER = "Former member"


def names_in(row: models.Room) -> dict[str, str]:
    """By player id. Anyone who is missing goes by their own name."""
    if not (row.club_id or row.locked or row.generated_names):
        return {}
    in_club = models.Membership.objects.filter(
        club=row.club_id, player=OuterRef("player"), removed=False
    )
    # A computer's name is the game's own, and a ghost's is a person's.
    seats = row.members.exclude(player__opponent_kind="computer")
    seats = seats.annotate(in_club=Subquery(in_club.values("name")))
    return {
        # Not their public name, which the club's owner has had no say in.
        player_id: FORMER_MEMBER if row.club_id and club_name is None else fixed or club_name or own
        for player_id, fixed, club_name, own in seats.values_list(
            "player_id", "name", "in_club", "player__name"
        )
    }


def fix_names(row: models.Room, afresh: bool = False) -> None:
    """Give a name to each seat that lacks one, if the room is locked or generates them."""
    if afresh:
        row.members.update(name="")
    if not (row.locked or row.generated_names):
        return
    names = names_in(row)
    unnamed = row.members.filter(name="", player_id__in=names).only("room", "player")
    if row.club:
        unnamed = unnamed.filter(player__in=row.club.members.values("player"))
    generated = distinct_names(set(names.values()))
    for seat in unnamed:
        seat.name = next(generated) if row.generated_names else names[seat.player_id]
    models.Member.objects.bulk_update(unnamed, ["name"], batch_size=200)


def refreeze(rooms: Iterable[models.Room], *players: models.Player) -> None:
    """A lock does not hold against a name that the operator or a club's owner imposes."""
    for row in rooms:
        if row.locked and not row.generated_names:
            row.members.filter(player__in=players).update(name="")
            fix_names(row)

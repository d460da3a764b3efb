"""People's names in a room: a generated one, a frozen one, their club's, or their own."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from game import models
from game.names import distinct_names

FORMER_MEMBER = "Former member"


class _Seat(NamedTuple):
    id: int
    player_id: str
    generated_name: str
    frozen_name: str
    # None for someone who is not in the room's club.
    club_name: str | None
    public_name: str


def names_in(row: models.Room) -> dict[str, str]:
    """By player id. Anyone who is missing goes by their own name."""
    if not (row.club_id or row.locked or row.generated_names):
        return {}
    return {seat.player_id: _shown_name(row, seat) for seat in _seats(row)}


def _shown_name(row: models.Room, seat: _Seat) -> str:
    if row.generated_names and seat.generated_name:
        return seat.generated_name
    # Not their public name, which the club's owner has had no say in.
    if row.club_id and seat.club_name is None:
        return FORMER_MEMBER
    return seat.frozen_name or seat.club_name or seat.public_name


def fix_names(row: models.Room) -> None:
    """Give each seat the names that the room's lock, and its generated names, call for."""
    seats, changed = _seats(row), []
    unused = distinct_names({seat.generated_name for seat in seats})
    for seat in seats:
        generated, frozen = seat.generated_name, seat.frozen_name if row.locked else ""
        if row.generated_names and not generated:
            generated = next(unused)
        if row.locked and not frozen:
            # A former member could come back under any name.
            is_former = row.club_id and seat.club_name is None
            frozen = next(unused) if is_former else seat.club_name or seat.public_name
        if (generated, frozen) != (seat.generated_name, seat.frozen_name):
            changed.append(models.Member(seat.id, generated_name=generated, frozen_name=frozen))
    models.Member.objects.bulk_update(changed, ["generated_name", "frozen_name"], batch_size=200)


def refreeze(rooms: Iterable[models.Room], *players: models.Player) -> None:
    """A lock does not hold against a name that the operator or a club's owner imposes."""
    for row in rooms:
        if row.locked:
            row.members.filter(player__in=players).update(frozen_name="")
            fix_names(row)


def _seats(row: models.Room) -> list[_Seat]:
    in_club = models.Membership.objects.filter(
        club=row.club_id, player=OuterRef("player"), removed=False
    )
    # A computer's name is the game's own, and a ghost's is a person's.
    seats = row.members.exclude(player__opponent_kind="computer")
    fields = "id", "player_id", "generated_name", "frozen_name"
    found = seats.values_list(*fields, Subquery(in_club.values("name")), "player__name")
    return [_Seat(*each) for each in found]

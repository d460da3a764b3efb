"""Clubs: joining one, reading it, and the owner's calls."""

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel

from game import clock, models
from game.api import schemas
from game.api.schemas import Player
from game.engine.modes import mode_named
from game.models.player import player_kind
from game.names import settle_club_name
from game.rate_limits import Rate
from game.room_codes import read_code
from game.store import club_owners as owners
from game.store import clubs
from game.store.challenges import open_challenges
from game.store.club_boards import read_club_page, read_places
from game.store.leaderboards import DAILY, Entry, Order, instant_asked_for, ranked_by
from game.web.identity import (
    address_of,
    current_player,
    current_player_id,
    ensure_player,
    new_guest,
)

router = Router(tags=["Clubs"])


class NewClub(BaseModel):
    name: str
    room: str | None = None


class ClubCode(BaseModel):
    code: str


class ClubChange(BaseModel):
    name: str | None = None
    closed: bool | None = None
    owner: str | None = None


class MemberName(BaseModel):
    name: str


class Club(BaseModel):
    name: str
    room: str
    owner: str
    closed: bool
    members: list[Player]


class Place(BaseModel):
    rank: int
    total: int
    attempt: int


class OpenChallenge(BaseModel, from_attributes=True):
    id: int
    mode: str
    ends_at: int


class OwnClub(BaseModel):
    code: str
    name: str
    founded_in: str | None
    place: Place | None
    challenges: list[OpenChallenge]


class OwnClubs(BaseModel):
    clubs: list[OwnClub]


def as_players(memberships: QuerySet[models.Membership]) -> dict[str, Player]:
    """By id, with the names that their club knows them by."""
    rows = memberships.values_list("player_id", clubs.NAME_IN_CLUB, "player__user_id")
    return {
        key: Player(id=key, name=name, kind=player_kind("", user_id)) for key, name, user_id in rows
    }


def changer(request: HttpRequest) -> str | None:
    """The id of a caller who is about to change a club."""
    player_id = current_player_id(request)
    Rate.CLUB_CHANGES.spend(player_id or address_of(request))
    return player_id


@router.get("/me/clubs", response=OwnClubs, summary="List my clubs")
def get_own_clubs(
    request: HttpRequest, mode: str | None = None, order: Order = Order.MOVES
) -> OwnClubs:
    """The one joined last comes first. With a mode, the first three have my place in it."""
    key = mode if mode is None or mode == DAILY else mode_named(mode).key
    player_id = current_player_id(request)
    own, now = clubs.clubs_of(player_id), clock.now_ms()
    pages = read_places(own, key, player_id, now, order) if key else {}
    under_way = open_challenges(own, now)
    places = {
        club: Place(rank=page.me.rank, total=page.total, attempt=page.me.row.attempt_id)
        for club, page in pages.items()
        if page.me
    }
    return OwnClubs(
        clubs=[
            OwnClub(
                code=club.code,
                name=club.name,
                founded_in=club.founded_in.code if hasattr(club, "founded_in") else None,
                place=places.get(club),
                challenges=[
                    OpenChallenge.model_validate(each)
                    for each in under_way
                    if each.club_id == club.id
                ],
            )
            for club in own
        ]
    )


@router.post("/clubs", response={201: ClubCode}, summary="Make a club")
def post_club(request: HttpRequest, body: NewClub) -> Status[ClubCode]:
    """With `room`, the code of one that the caller is running, everyone in it is a member."""
    name = settle_club_name(body.name)
    Rate.CLUBS.spend(address_of(request))
    room = None if body.room is None else read_code(body.room)
    return Status(201, ClubCode(code=clubs.found_club(ensure_player(request), name, room)))


@router.put("/clubs/{code}/me", response=schemas.Me, summary="Join a club, or change my name in it")
def put_membership(
    request: HttpRequest, code: str, body: schemas.Rename | None = None
) -> schemas.Me:
    """The name is shown only in this club and its room. An empty one means the public name."""
    club = clubs.find_club(read_code(code))
    name = None if not body or body.name is None else clubs.settle_member_name(body.name)
    if not (player := current_player(request)):
        clubs.require_welcome(club, None)
        player = new_guest(request)
    Rate.CLUB_CHANGES.spend(player.id)
    clubs.join_club(club.code, player, name)
    return schemas.Me(player=as_players(club.members.filter(player=player)).get(player.id))


@router.delete("/clubs/{code}/me", response={204: None}, summary="Leave a club")
def delete_membership(request: HttpRequest, code: str) -> Status[None]:
    clubs.leave_club(read_code(code), changer(request))
    return Status(204, None)


@router.get("/clubs/{code}", response=Club, summary="Read a club")
def get_club(request: HttpRequest, code: str) -> Club:
    club = clubs.club_of_member(read_code(code), current_player_id(request))
    return Club(
        name=club.name,
        room=club.room.code,
        owner=club.owner_id,
        closed=club.closed,
        members=list(as_players(club.members.order_by("id")).values()),
    )


@router.get(
    "/clubs/{code}/leaderboards/{mode}",
    response=schemas.Leaderboard,
    summary="Read a leaderboard among a club's members",
)
def get_club_leaderboard(
    request: HttpRequest, code: str, mode: str, asked: Query[schemas.BoardChoice]
) -> schemas.Leaderboard:
    player_id = current_player_id(request)
    club = clubs.club_of_member(read_code(code), player_id)
    order, period = ranked_by(mode, asked.order, asked.period)
    instant = instant_asked_for(mode, asked.day, clock.now_ms())
    found = read_club_page(
        club, mode, order, period, asked.page, player_id, instant, asked.registered
    )
    shown = [each.row.player_id for each in (*found.entries, found.me) if each]
    players = as_players(club.memberships.filter(player__in=shown))

    def as_member(entry: Entry[models.Result]) -> schemas.Entry:
        return schemas.Entry.of(entry, players.get(entry.row.player_id))

    return schemas.Leaderboard(
        **schemas.paged(found, as_member), resets_at=found.resets_at, barred=False
    )


@router.patch("/clubs/{code}", response={204: None}, summary="Rename, close or hand over a club")
def patch_club(request: HttpRequest, code: str, body: ClubChange) -> Status[None]:
    with owners.owned_club(read_code(code), changer(request)) as club:
        if body.name is not None:
            owners.rename_club(club, body.name)
        if body.closed is not None:
            owners.set_closed(club, body.closed)
        if body.owner is not None:
            owners.hand_over_club(club, body.owner)
    return Status(204, None)


@router.post("/clubs/{code}/link", response=ClubCode, summary="Replace a club's link")
def post_link(request: HttpRequest, code: str) -> ClubCode:
    """The old code stops working. The members stay."""
    with owners.owned_club(read_code(code), changer(request)) as club:
        owners.replace_link(club)
    return ClubCode(code=club.code)


@router.delete("/clubs/{code}", response={204: None}, summary="Delete a club")
def delete_club(request: HttpRequest, code: str) -> Status[None]:
    with owners.owned_club(read_code(code), changer(request)) as club:
        owners.delete_club(club)
    return Status(204, None)


@router.patch("/clubs/{code}/members/{player}", response={204: None}, summary="Rename a member")
def patch_member(request: HttpRequest, code: str, player: str, body: MemberName) -> Status[None]:
    """They cannot change it, until the owner sets an empty one."""
    with owners.owned_club(read_code(code), changer(request)) as club:
        owners.rename_member(club, player, body.name)
    return Status(204, None)


@router.delete("/clubs/{code}/members/{player}", response={204: None}, summary="Remove a member")
def delete_member(request: HttpRequest, code: str, player: str) -> Status[None]:
    with owners.owned_club(read_code(code), changer(request)) as club:
        owners.remove_member(club, player)
    return Status(204, None)


@router.put("/clubs/{code}/members/{player}", response={204: None}, summary="Let a member back")
def put_member(request: HttpRequest, code: str, player: str) -> Status[None]:
    """Undoes their removal."""
    with owners.owned_club(read_code(code), changer(request)) as club:
        owners.readmit_member(club, player)
    return Status(204, None)

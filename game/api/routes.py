from typing import Annotated

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from ninja import NinjaAPI, Status
from ninja.security import APIKeyCookie
from pydantic import Field

from game import clock
from game.api import schemas, solving
from game.api.errors import install_handlers, refusal
from game.engine.modes import MODES, UnknownModeError, mode_named
from game.queries.leaderboards import MAX_PAGE, Order, Period, read_page
from game.rate_limits import Rate
from game.services.players import rename_player
from game.services.rooms import create_room
from game.web.identity import address_of, current_player, current_player_id, new_guest


class AnySession(APIKeyCookie):
    """Lets everyone in, once its base class has checked the CSRF token."""

    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        return True


api = NinjaAPI(title="Hanoi Race", version="1", docs_url=None, auth=AnySession())
install_handlers(api)
api.add_router("", solving.router)


@api.get("/me", response=schemas.Me)
def get_me(request: HttpRequest) -> schemas.Me:
    get_token(request)
    return schemas.Me.of(current_player(request))


@api.put("/me", response=schemas.Me)
def put_me(request: HttpRequest, body: schemas.Rename | None = None) -> schemas.Me:
    name = body.name if body else None
    player = current_player(request)
    if not player:
        player = new_guest(request, name)
    elif name is not None:
        Rate.RENAMES.spend(player.id)
        rename_player(player, name)
    return schemas.Me.of(player)


@api.post("/rooms", response={201: schemas.RoomCode})
def post_room(request: HttpRequest, body: schemas.NewRoom) -> Status[schemas.RoomCode]:
    mode = mode_named(body.mode)
    Rate.ROOMS.spend(address_of(request))
    host = current_player(request) or new_guest(request)
    return Status(201, schemas.RoomCode(code=create_room(host, mode, body.solo)))


@api.get("/leaderboards/{mode}", response=schemas.Leaderboard)
def get_leaderboard(
    request: HttpRequest,
    mode: str,
    period: Period = Period.ALL,
    order: Order = Order.MOVES,
    page: Annotated[int, Field(ge=1, le=MAX_PAGE)] = 1,
) -> schemas.Leaderboard | HttpResponse:
    if mode not in MODES:
        return refusal(404, "unknown_mode", str(UnknownModeError()))
    found = read_page(mode, order, period, page, current_player_id(request), clock.now_ms())
    return schemas.Leaderboard(
        entries=[schemas.Entry.of(entry) for entry in found.entries],
        me=schemas.Entry.of(found.me) if found.me else None,
        page=found.number,
        pages=found.pages,
        total=found.total,
        resets_at=found.resets_at,
    )

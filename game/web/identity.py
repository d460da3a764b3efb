"""Which player a browser is. The session holds the player's id."""

from importlib import import_module

from django.conf import settings
from django.http import HttpRequest

from game import models
from game.engine.modes import FIRST_MODE, MODES, Mode
from game.rate_limits import Rate
from game.services.players import create_guest, note_visit

SESSION_KEY = "player"


def current_player(request: HttpRequest) -> models.Player | None:
    player = models.Player.objects.filter(id=request.session.get(SESSION_KEY, "")).first()
    if player and note_visit(player):
        # A guest's scores hang on their session, so each day of play renews it for a year.
        request.session.modified = True
    return player


def current_player_id(request: HttpRequest) -> str | None:
    player = current_player(request)
    return player.id if player else None


def new_guest(request: HttpRequest, typed_name: str | None = None) -> models.Player:
    Rate.GUESTS.spend(address_of(request))
    player = create_guest(typed_name)
    request.session[SESSION_KEY] = player.id
    return player


def player_id_of_session(session_key: str | None) -> str | None:
    session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    players = models.Player.objects.filter(id=session.get(SESSION_KEY, ""))
    return players.values_list("id", flat=True).first()


def last_mode(request: HttpRequest) -> Mode:
    """The mode last chosen on the home page."""
    return MODES.get(request.COOKIES.get("mode", ""), FIRST_MODE)


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))

"""Which player a browser is: the signed-in user's, or the guest whose id the session holds."""

from django.contrib.auth import get_user, user_logged_in
from django.contrib.sessions.backends import db
from django.dispatch import receiver
from django.http import HttpRequest

from game import models
from game.rate_limits import Rate
from game.store.accounts import claim_guest
from game.store.players import create_guest, note_visit

SESSION_KEY = "player"


class SessionStore(db.SessionStore):
    """Django's database sessions, safe from a cookie that PostgreSQL cannot compare."""

    def __init__(self, session_key: str | None = None) -> None:
        # A quoted cookie can spell any character, NUL included.
        super().__init__(session_key if session_key and session_key.isalnum() else None)


def current_player(request: HttpRequest) -> models.Player | None:
    player = _player_of(request)
    if player and note_visit(player):
        # A guest's scores hang on their session, so each day of play renews it for a year.
        request.session.modified = True
    return player


def current_player_id(request: HttpRequest) -> str | None:
    player = current_player(request)
    return player.id if player else None


def ensure_player(request: HttpRequest) -> models.Player:
    return current_player(request) or new_guest(request)


def new_guest(request: HttpRequest, typed_name: str | None = None) -> models.Player:
    Rate.GUESTS.spend(address_of(request))
    request.session[SESSION_KEY] = (player := create_guest(typed_name)).id
    if isinstance(user := get_user(request), models.User):
        absorb_guest(request, user)
        return models.Player.objects.get(user=user)
    return player


@receiver(user_logged_in)
def absorb_guest(request: HttpRequest, user: models.User, **_: object) -> None:
    """What this browser played as a guest becomes the user's, whichever page signs them in."""
    if guest := _guest_of(request):
        claim_guest(user, guest)
    request.session.pop(SESSION_KEY, None)


def player_id_of_session(session_key: str | None) -> str | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    player = _player_of(request)
    return player.id if player else None


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def _player_of(request: HttpRequest) -> models.Player | None:
    user = getattr(request, "user", None) or get_user(request)
    if isinstance(user, models.User):
        return models.Player.objects.filter(user=user).first()
    return _guest_of(request)


def _guest_of(request: HttpRequest) -> models.Player | None:
    guest_id = request.session.get(SESSION_KEY)
    return models.Player.objects.filter(id=guest_id, user=None).first() if guest_id else None

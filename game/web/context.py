"""What every page's template is given."""

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.functional import SimpleLazyObject

from game.names import MAX_NAME_LENGTH
from game.web.identity import current_player
from game.web.invites import invite_origin


def site(request: HttpRequest) -> dict[str, object]:
    # Sets the cookie that the page's calls to the API need.
    get_token(request)
    return {
        "me": SimpleLazyObject(lambda: current_player(request)),
        "max_name_length": MAX_NAME_LENGTH,
        "site_origin": invite_origin(request),
    }

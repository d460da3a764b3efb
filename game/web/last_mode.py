from django.http import HttpRequest

from game.engine.modes import FIRST_MODE, MODES, Mode


def last_mode(request: HttpRequest) -> Mode:
    """The mode last chosen on the home page."""
    return MODES.get(request.COOKIES.get("mode", ""), FIRST_MODE)

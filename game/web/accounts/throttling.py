from collections.abc import Mapping

from django.http import HttpRequest

from game.names import name_key

LONGEST_STORED = 255


def name_tried(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """What django-axes counts failures under: another spelling of a name earns no more tries."""
    return name_key((credentials or request.POST).get("username") or "")[:LONGEST_STORED]

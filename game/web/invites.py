"""The link that brings a friend to a room."""

from functools import lru_cache

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOOPBACK_NAMES = {"localhost", "127.0.0.1", "[::1]", "0.0.0.0"}


def invite_origin(request: HttpRequest) -> str:
    """The address by which a friend can reach this server, as far as it is known."""
    if settings.HANOI_PUBLIC_URL:
        return str(settings.HANOI_PUBLIC_URL)
    if settings.HANOI_LAN_URL and is_loopback(request):
        return str(settings.HANOI_LAN_URL)
    return f"{request.scheme}://{request.get_host()}"


def reaches_only_this_computer(request: HttpRequest) -> bool:
    return is_loopback(request) and not (settings.HANOI_PUBLIC_URL or settings.HANOI_LAN_URL)


def is_loopback(request: HttpRequest) -> bool:
    return split_domain_port(request.get_host())[0] in LOOPBACK_NAMES


# Drawing one is most of the cost of a room's page, which a whole class asks for at once.
@lru_cache(maxsize=256)
def qr_image(url: str) -> str:
    return str(segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True))

from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from game.realtime.consumer import NoSuchSocketConsumer, RoomConsumer

# Django's stubs know routes only to views.
_room: Any = RoomConsumer.as_asgi()
_nowhere: Any = NoSuchSocketConsumer.as_asgi()
_routes: Any = [path("ws/v1/rooms/<str:code>", _room), re_path("", _nowhere)]

sockets = CookieMiddleware(URLRouter(_routes))

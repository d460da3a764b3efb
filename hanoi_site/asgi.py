"""The ASGI application. Any ASGI server can run it."""

import os
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application

from hanoi_site.proxies import as_forwarded
from hanoi_site.turns import TakingTurns

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hanoi_site.settings")
pages = TakingTurns(get_asgi_application())

# The game can be imported only once Django is set up.
from game.realtime.routing import sockets  # noqa: E402


async def application(scope: Any, receive: Any, send: Any) -> None:
    scope = as_forwarded(scope, settings.HANOI_TRUSTED_PROXIES)
    await (sockets if scope["type"] == "websocket" else pages)(scope, receive, send)

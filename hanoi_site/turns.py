"""Lets HTTP requests into Django a few at a time, in order of arrival.

Django gives each request a thread. When a class arrives at once, a hundred threads starve the
event loop that times moves, and scramble for SQLite's one write lock until some give up.
"""

import asyncio
from contextlib import AsyncExitStack
from typing import Any

REQUESTS_AT_ONCE = 4


class TakingTurns:
    def __init__(self, application: Any) -> None:
        self._application = application
        self._turns = asyncio.Semaphore(REQUESTS_AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # A turn lasts from the request's last byte to the answer's first: no slow client holds one.
        async with AsyncExitStack() as turn:

            async def receive_then_wait() -> Any:
                event = await receive()
                if event["type"] == "http.request" and not event.get("more_body"):
                    await turn.enter_async_context(self._turns)
                return event

            async def make_way_then_send(event: Any) -> None:
                await turn.aclose()
                await send(event)

            await self._application(scope, receive_then_wait, make_way_then_send)

"""A socket's outgoing frames, so that no sender ever waits for a slow reader."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from game.realtime.protocol import Close

MAX_BACKLOG = 4_000_000


class Outbox:
    def __init__(self) -> None:
        # Not an asyncio.Queue, whose generality costs too much on every frame.
        self._frames: deque[str] = deque()
        self._wake: asyncio.Future[None] | None = None
        self._backlog = 0
        self._close_code: Close | None = None
        self.closed = False
        # Whether nothing has been sent since this was last set.
        self.idle = True

    def send(self, frame: str) -> None:
        if self._backlog > MAX_BACKLOG:
            self.close(Close.NOT_READING)
        if not self.closed:
            self._backlog += len(frame)
            self._frames.append(frame)
            self.idle = False
            self._wake_delivery()

    def close(self, code: Close) -> None:
        if not self.closed:
            self.closed, self._close_code = True, code
            self._wake_delivery()

    async def deliver(self, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        """Pass frames to ASGI's `send` until closed."""
        loop = asyncio.get_running_loop()
        try:
            while True:
                while self._frames:
                    frame = self._frames.popleft()
                    self._backlog -= len(frame)
                    await send({"type": "websocket.send", "text": frame})
                if self._close_code:
                    return await send({"type": "websocket.close", "code": self._close_code.value})
                self._wake = loop.create_future()
                await self._wake
        finally:
            self.closed = True

    def _wake_delivery(self) -> None:
        if self._wake and not self._wake.done():
            self._wake.set_result(None)

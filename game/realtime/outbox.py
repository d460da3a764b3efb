"""A socket's outgoing frames, so that no sender ever waits for a slow reader."""

import asyncio
from collections.abc import Awaitable, Callable

from game.realtime.protocol import Close

MAX_BACKLOG = 4_000_000


class Outbox:
    def __init__(self) -> None:
        self._queue: asyncio.Queue[str | Close] = asyncio.Queue()
        self._backlog = 0
        self.closed = False

    def send(self, frame: str) -> None:
        if self._backlog > MAX_BACKLOG:
            self.close(Close.NOT_READING)
        if not self.closed:
            self._backlog += len(frame)
            self._queue.put_nowait(frame)

    def close(self, code: Close) -> None:
        if not self.closed:
            self.closed = True
            self._queue.put_nowait(code)

    async def deliver(
        self, send: Callable[[str], Awaitable[None]], close: Callable[[int], Awaitable[None]]
    ) -> None:
        try:
            while isinstance(frame := await self._queue.get(), str):
                self._backlog -= len(frame)
                await send(frame)
            await close(frame.value)
        finally:
            self.closed = True

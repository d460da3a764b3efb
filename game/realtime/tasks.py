"""Background tasks, and warnings for the operator when the server falls behind."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextvars import Context
from typing import Any

logger = logging.getLogger(__name__)

# Players begin to notice.
TOO_SLOW_S = 0.5
QUIET_S = 30
PROBE_EVERY_S = 0.25


class Tasks:
    """Tasks that are kept alive, log their failures and can be stopped together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # An empty context: the task outlives the request that happened to start it.
        task = asyncio.create_task(work, context=Context())
        self._running.add(task)
        task.add_done_callback(self._on_done)
        return task

    def repeat(self, chore: Callable[[], Coroutine[Any, Any, None]], every_s: float) -> None:
        async def forever() -> None:
            while True:
                # As a task of its own, so that one failure does not end the series.
                await asyncio.wait([self.start(chore())])
                await asyncio.sleep(every_s)

        self.start(forever())

    async def stop(self, patience_s: float = 0) -> None:
        if self._running:
            await asyncio.wait(self._running, timeout=patience_s)
        for task in self._running:
            task.cancel()

    def _on_done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logger.error("A background task failed", exc_info=error)


class DelayWarning:
    """Logs a delay that is too long, and then keeps quiet for a while."""

    def __init__(self, message: str) -> None:
        self._message = message
        self._quiet_until = 0.0

    def note(self, delay_s: float) -> None:
        if delay_s >= TOO_SLOW_S and (now := time.monotonic()) >= self._quiet_until:
            self._quiet_until = now + QUIET_S
            logger.warning(self._message, delay_s)


async def watch_event_loop() -> None:
    warning = DelayWarning("The event loop ran %.1f s late: this process is short of CPU")
    while True:
        due = time.monotonic() + PROBE_EVERY_S
        await asyncio.sleep(PROBE_EVERY_S)
        warning.note(time.monotonic() - due)

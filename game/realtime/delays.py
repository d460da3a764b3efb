"""Warnings for the operator when the server falls behind."""

import asyncio
import logging
import time

logger = logging.getLogger(__name__)

# Players begin to notice.
TOO_SLOW_S = 0.5
QUIET_S = 30
PROBE_EVERY_S = 0.25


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

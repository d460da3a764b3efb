import asyncio
from collections.abc import Callable


class Throttle:
    """Runs an action at once when idle, and merges requests that come within `gap` of the last."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action
        self._timer: asyncio.Handle | None = None
        self._ran_at = float("-inf")

    def request(self, gap_s: float) -> None:
        if not self._timer:
            loop = asyncio.get_running_loop()
            wait_s = self._ran_at + gap_s - loop.time()
            # Setting a timer costs much more than joining the queue.
            self._timer = (
                loop.call_later(wait_s, self._run) if wait_s > 0 else loop.call_soon(self._run)
            )

    def _run(self) -> None:
        self._timer = None
        self._ran_at = asyncio.get_running_loop().time()
        self._action()

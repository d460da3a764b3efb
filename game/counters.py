"""The counts behind rate limits: in Redis where there is one, so that all processes agree."""

import logging
import time

from limits import RateLimitItem
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

logger = logging.getLogger(__name__)

TIMEOUT_S = 1
RETRY_S = 2


class Counters:
    """While Redis is away each process counts for itself, so nobody is refused or let off."""

    def __init__(self, redis_url: str) -> None:
        self._own = FixedWindowRateLimiter(MemoryStorage())
        self._shared = FixedWindowRateLimiter(_redis(redis_url)) if redis_url else None
        self._retry_at = 0.0

    def hit(self, limit: RateLimitItem, *key: str) -> bool:
        """Count one use. Returns whether it is within the limit."""
        if self._shared and time.monotonic() >= self._retry_at:
            try:
                return self._shared.hit(limit, *key)
            except StorageError as error:
                logger.warning("Redis is away, so rate limits are per process: %s", error)
                self._retry_at = time.monotonic() + RETRY_S
        return self._own.hit(limit, *key)

    def reset(self) -> None:
        """Forget this process's own counts."""
        self._own.storage.reset()


def _redis(url: str) -> RedisStorage:
    return RedisStorage(
        url.replace("unix://", "redis+unix://", 1) if url.startswith("unix") else url,
        wrap_exceptions=True,
        socket_timeout=TIMEOUT_S,
        socket_connect_timeout=TIMEOUT_S,
    )

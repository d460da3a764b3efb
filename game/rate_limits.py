"""How often things may be done. Each rate is sized for a whole school behind one address."""

import logging
import time
from enum import Enum

from django.conf import settings
from limits import RateLimitItem, parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

logger = logging.getLogger(__name__)

TIMEOUT_S = 1
RETRY_S = 2


class Counters:
    """Counts in Redis where there is one, so that all processes agree.

    While it is away each process counts for itself, so nobody is refused or let off.
    """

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


def _redis(url: str) -> RedisStorage:
    return RedisStorage(
        url.replace("unix://", "redis+unix://", 1) if url.startswith("unix") else url,
        wrap_exceptions=True,
        socket_timeout=TIMEOUT_S,
        socket_connect_timeout=TIMEOUT_S,
    )


storage = Counters(settings.REDIS_URL)


class Rate(Enum):
    GUESTS = ("2000 per hour", "new players from your network")
    ROOMS = ("3000 per hour", "new rooms from your network")
    SOCKETS = ("3000 per minute", "connections from your network")
    MATCHES = ("120 per minute", "searches for a race")
    REGISTRATIONS = ("1000 per hour", "new accounts from your network")
    RESETS = ("200 per hour", "password resets from your network")
    RESET_MAILS = ("5 per hour", "password resets for that email address")
    RENAMES = ("30 per minute", "changes of name")
    CLUBS = ("300 per hour", "new clubs from your network")
    CLUB_CHANGES = ("120 per minute", "changes to clubs")
    DOWNLOADS = ("10 per minute", "downloads")
    REPORTS = ("20 per hour", "reports")
    NETWORK_REPORTS = ("200 per hour", "reports from your network")
    REACTIONS = ("5 per 5 seconds", "reactions")
    ROOM_REACTIONS = ("100 per 5 seconds", "reactions in this room")

    def __init__(self, rate: str, subject: str) -> None:
        self.limit = parse(rate)
        self.refusal = f"Too many {subject}: the limit is {rate}. Try again later."

    def spend(self, who: str) -> None:
        """Count one use by an address or a player. It may wait for Redis."""
        if settings.HANOI_RATE_LIMITS and not storage.hit(self.limit, self.name, who):
            raise RateLimitedError(self.refusal)


class RateLimitedError(Exception):
    pass

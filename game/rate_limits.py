"""How often things may be done. Each rate is sized for a whole school behind one address."""

from enum import Enum

from django.conf import settings
from limits import parse

from game.counters import Counters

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

    def __init__(self, rate: str, subject: str) -> None:
        self.limit = parse(rate)
        self.refusal = f"Too many {subject}: the limit is {rate}. Try again later."

    def spend(self, who: str) -> None:
        """Count one use by an address or a player. It may wait for Redis."""
        if settings.HANOI_RATE_LIMITS and not storage.hit(self.limit, self.name, who):
            raise RateLimitedError(self.refusal)


class RateLimitedError(Exception):
    pass

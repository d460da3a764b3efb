"""How many sockets may be open, and how much each may say."""

import time
from collections import Counter
from collections.abc import Callable

from django.conf import settings

from game.rate_limits import RateLimitedError

SOCKETS_PER_PLAYER = 20
SOCKETS_PER_ADDRESS = 3_000
MESSAGES_PER_SECOND = 100
MESSAGE_BURST = 2_500
# A command locks its room and tells everyone in it; a move does neither.
COMMAND_COST = 5
# Messages waiting for the database. This one holds with rate limits off, too.
MAX_WAITING = 10_000


def claim_socket(sockets: Counter[str], address: str, player_id: str | None) -> Callable[[], None]:
    """Count a socket as open. Returns the function that releases it."""
    limits = {address: (SOCKETS_PER_ADDRESS, "one network")}
    if player_id:
        limits[player_id] = (SOCKETS_PER_PLAYER, "one player")
    for holder, (limit, who) in limits.items():
        if settings.HANOI_RATE_LIMITS and sockets[holder] >= limit:
            raise RateLimitedError(f"Too many open tabs: the limit for {who} is {limit}.")
    sockets.update(list(limits))

    def release() -> None:
        for holder in limits:
            sockets[holder] -= 1
            if not sockets[holder]:
                del sockets[holder]

    return release


class MessageAllowance:
    """A token bucket, which the `limits` library lacks: a reconnect needs its burst at once."""

    def __init__(self) -> None:
        self._tokens: float = MESSAGE_BURST
        self._filled_at = time.monotonic()

    def spend(self, cost: int) -> None:
        now = time.monotonic()
        earned = (now - self._filled_at) * MESSAGES_PER_SECOND
        self._tokens = min(MESSAGE_BURST, self._tokens + earned) - cost
        self._filled_at = now
        if self._tokens < 0 and settings.HANOI_RATE_LIMITS:
            raise RateLimitedError(
                f"Too many messages: the limit is {MESSAGES_PER_SECOND} a second, "
                f"after a burst of {MESSAGE_BURST}."
            )

"""The server's clock, which decides every time in the game."""

import time
from datetime import UTC, datetime

DAY_MS = 86_400_000


def now_ms() -> int:
    """The present instant: milliseconds since the Unix epoch."""
    return time.time_ns() // 1_000_000


def as_datetime(instant: int) -> datetime:
    return datetime.fromtimestamp(instant / 1000, UTC)

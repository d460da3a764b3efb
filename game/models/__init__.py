"""The stored data. Every `*_at`, `*_since` and `*_until` is milliseconds since the Unix epoch."""

from game.models.player import Player, User
from game.models.presence import Connection, Lease
from game.models.race import Attempt, Move, Race
from game.models.result import Best, Result
from game.models.room import Member, Room

__all__ = [
    "Attempt",
    "Best",
    "Connection",
    "Lease",
    "Member",
    "Move",
    "Player",
    "Race",
    "Result",
    "Room",
    "User",
]

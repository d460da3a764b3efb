"""The stored data. Every `*_at`, `*_since` and `*_until` is milliseconds since the Unix epoch."""

from game.models.player import FormerName, MergedGuest, Player, User
from game.models.race import Attempt, Daily, Race, Step
from game.models.result import Best, Rating, RatingChange, Result
from game.models.room import Connection, Lease, Member, Queue, Room

__all__ = [
    "Attempt",
    "Best",
    "Connection",
    "Daily",
    "FormerName",
    "Lease",
    "Member",
    "MergedGuest",
    "Player",
    "Queue",
    "Race",
    "Rating",
    "RatingChange",
    "Result",
    "Room",
    "Step",
    "User",
]

"""The stored data. Every `*_at`, `*_since` and `*_until` is milliseconds since the Unix epoch."""

from game.models.club import Challenge, Club, ClubMonth, Membership
from game.models.moderation import Act, Report
from game.models.player import FormerName, MergedGuest, Player, User
from game.models.race import Attempt, Daily, Race, Step
from game.models.result import Best, Rating, RatingChange, Result, Tier
from game.models.room import Connection, Lease, Member, Queue, Room

__all__ = [
    "Act",
    "Attempt",
    "Best",
    "Challenge",
    "Club",
    "ClubMonth",
    "Connection",
    "Daily",
    "FormerName",
    "Lease",
    "Member",
    "Membership",
    "MergedGuest",
    "Player",
    "Queue",
    "Race",
    "Rating",
    "RatingChange",
    "Report",
    "Result",
    "Room",
    "Step",
    "Tier",
    "User",
]

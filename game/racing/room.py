"""A room: the lasting link that friends share, holding one race after another."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from game.engine.modes import Mode
from game.racing.attempt import Player
from game.racing.race import Phase, Race

MAX_PLAYERS = 100


class Standing(StrEnum):
    PRESENT = "present"
    # Those who are gone stay on record, to keep their wins or to keep them out.
    LEFT = "left"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Member:
    player: Player
    standing: Standing = Standing.PRESENT
    # When their last socket closed; None while they have one.
    away_since: int | None = None
    sitting_out: bool = False
    ready: bool = False
    wins: int = 0

    @property
    def present(self) -> bool:
        return self.standing is Standing.PRESENT

    @property
    def connected(self) -> bool:
        return self.present and self.away_since is None


@dataclass(frozen=True, slots=True)
class Room:
    code: str
    mode: Mode
    solo: bool
    host: str
    # By player id, in order of first joining.
    members: Mapping[str, Member]
    race: Race | None = None
    locked: bool = False
    rematch_at: int | None = None
    # When an absent host is replaced.
    host_until: int | None = None
    version: int = 0

    @property
    def phase(self) -> Phase:
        return self.race.phase if self.race else Phase.LOBBY

    @property
    def under_way(self) -> bool:
        return self.phase in (Phase.COUNTDOWN, Phase.RUNNING)

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members.values() if member.present]

    @property
    def entrants(self) -> list[Member]:
        """Those who would be seated if a race started now."""
        return [each for each in self.members.values() if each.connected and not each.sitting_out]

    def has(self, player_id: str | None) -> bool:
        member = self.members.get(player_id or "")
        return member is not None and member.present

    def with_members(self, *members: Member) -> Self:
        return replace(self, members={**self.members, **{each.player.id: each for each in members}})

    def starting_race(self, now: int, key: str = "") -> Self:
        if self.solo:
            race = Race.solo(self.mode, self.members[self.host].player, now, key)
        else:
            race = Race.shared(self.mode, [each.player for each in self.entrants], now, key)
        unready = (replace(member, ready=False) for member in self.members.values())
        return replace(self, race=race, rematch_at=None).with_members(*unready)

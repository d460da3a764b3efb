"""A room: the lasting link that friends share, holding one race after another."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import reduce
from random import Random
from statistics import median_low
from typing import Self

from game.engine.modes import KINDS, Mode, mode_nearest
from game.engine.puzzle import Puzzle
from game.racing.attempt import Player, Status, Unranked
from game.racing.handicap import CLEAR_WINS_OF_A_RUNAWAY, Handicap
from game.racing.opponents import Ghost, Opponent
from game.racing.race import Phase, Race
from game.racing.series import Points, Series, ranking

MAX_PLAYERS = 100
# Beyond the ratio of any two modes. It keeps endless changes of mode from overflowing a load.
GREATEST_LOAD = 1_000
# How long after its day a daily attempt can still be finished.
DAILY_GRACE_MS = 3_600_000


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
    # None for a person.
    opponent: Opponent | None = None
    # How many times as many moves as the room's puzzle suit them. Being a ratio, it outlasts a
    # change of mode. None until it is chosen or measured.
    load: float | None = None
    points: Points = ()
    # How many of the latest races they won clearly, with no handicap.
    clear_wins: int = 0

    @property
    def present(self) -> bool:
        return self.standing is Standing.PRESENT

    @property
    def connected(self) -> bool:
        return self.present and self.away_since is None and not self.opponent

    def scaled(self, factor: float) -> Self:
        load = self.load and min(max(self.load * factor, 1 / GREATEST_LOAD), GREATEST_LOAD)
        return replace(self, load=load)


@dataclass(frozen=True, slots=True)
class Daily:
    # Days since the Unix epoch.
    day: int
    puzzle: Puzzle
    closes_at: int


@dataclass(frozen=True, slots=True)
class Room:
    code: str
    mode: Mode
    solo: bool
    # Whose room it is, here or not. None in a public room, which starts its races by itself.
    host: str | None
    # By player id, in order of first joining.
    members: Mapping[str, Member]
    race: Race | None = None
    locked: bool = False
    rematch_at: int | None = None
    # Who runs the room until the host is back.
    stand_in: str | None = None
    # When someone takes over from whoever is in charge and away.
    host_until: int | None = None
    version: int = 0
    casual: bool = False
    # Whether votes only show who is ready, and start nothing.
    held: bool = False
    generated_names: bool = False
    # Whether it is a club's. Then its host is the club's owner, with a seat or without.
    club: bool = False
    # Grows when that club's name or link changes.
    club_version: int = 0
    # Whether its players have been made a club.
    founded_club: bool = False
    handicap: Handicap = Handicap.OFF
    # None for single races.
    series: Series | None = None
    # If the kind changes after each race, the number of optimal moves to stay near.
    rotation: int | None = None
    # Set in a solo room that exists for one attempt at one day's puzzle.
    daily: Daily | None = None
    # Seeds whatever the next race draws. It is given afresh for each change, and never stored.
    luck: int = field(default=0, compare=False)
    # The stored race as it stood when `race` took its place, until that change is stored too.
    replaced: Race | None = field(default=None, compare=False)

    @property
    def public(self) -> bool:
        return self.host is None

    @property
    def in_charge(self) -> str | None:
        return self.stand_in or self.host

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
    def is_full(self) -> bool:
        """A seat is kept for a club's owner."""
        return len(self.present) + (self.club and not self.has(self.host)) >= MAX_PLAYERS

    @property
    def entrants(self) -> list[Member]:
        """The people who are here to race."""
        return [each for each in self.members.values() if each.connected and not each.sitting_out]

    @property
    def opponents(self) -> list[Member]:
        return [member for member in self.present if member.opponent]

    @property
    def ghosts(self) -> list[Member]:
        return [member for member in self.opponents if isinstance(member.opponent, Ghost)]

    @property
    def removed(self) -> list[Member]:
        """The people who are kept out."""
        people = (member for member in self.members.values() if not member.opponent)
        return [member for member in people if member.standing is Standing.REMOVED]

    @property
    def runaway(self) -> str | None:
        """Whoever keeps winning so clearly that a handicap is worth offering."""
        found = (each for each in self.present if each.clear_wins >= CLEAR_WINS_OF_A_RUNAWAY)
        return next((each.player.id for each in found), None)

    @property
    def series_table(self) -> list[Member]:
        """Best first: those who will race, and those who have points and were not removed."""
        # All are ranked, or hiding a winner would give their wins to the runners-up.
        order = ranking({key: each.points for key, each in self.members.items()})
        return [
            each
            for each in (self.members[key] for key in order)
            if (each.present and not each.sitting_out)
            or (each.points and each.standing is not Standing.REMOVED)
        ]

    def mode_for(self, member: Member) -> Mode:
        """What they play in the next race."""
        is_fixed = self.handicap is Handicap.OFF or isinstance(member.opponent, Ghost)
        if is_fixed or member.load is None:
            return self.mode
        return mode_nearest(self.mode.kind, member.load * self.mode.optimal)

    def newcomer(self, player: Player, opponent: Opponent | None = None) -> Member:
        """Automatic sizes can end up far from the room's, so they begin at the middle one."""
        loads = [each.load or 1.0 for each in self.present if not each.sitting_out]
        is_measured = loads and self.handicap is Handicap.AUTO
        return Member(player, opponent=opponent, load=median_low(loads) if is_measured else None)

    def has(self, player_id: str | None) -> bool:
        member = self.members.get(player_id or "")
        return member is not None and member.present

    def with_members(self, *members: Member) -> Self:
        return replace(self, members={**self.members, **{each.player.id: each for each in members}})

    def in_mode(self, mode: Mode) -> Self:
        """The host's choice. Sizes follow it, but for those that players chose in the same kind."""
        if mode == self.mode:
            return self
        chosen = self.handicap is Handicap.CHOOSE and mode.kind is self.mode.kind
        room = self._switched(mode, same_lengths=chosen)
        return replace(room, rotation=self.rotation and mode.optimal)

    def rotated(self) -> Self:
        if not self.rotation or self.ghosts:
            return self
        kind = KINDS[(KINDS.index(self.mode.kind) + 1) % len(KINDS)]
        return self._switched(mode_nearest(kind, self.rotation), same_lengths=True)

    def _switched(self, mode: Mode, same_lengths: bool) -> Self:
        # A ghost knows one puzzle, so it leaves when the mode changes.
        room = self.with_members(*(replace(each, standing=Standing.LEFT) for each in self.ghosts))
        if same_lengths:
            scale = self.mode.optimal / mode.optimal
            room = room.with_members(*(each.scaled(scale) for each in room.members.values()))
        return replace(room, mode=mode)

    def in_new_series(self, races: int) -> Self:
        room = replace(self, series=Series(races) if races > 1 else None)
        return room.with_members(*(replace(each, points=()) for each in self.members.values()))

    def seating(self, race: Race, member: Member) -> Race:
        """Everyone of one size has the same puzzle, drawn when the first of them is seated."""
        mode, random = self.mode_for(member), Random(f"{self.luck} {len(race.attempts)}")
        puzzle = race.puzzles.get(mode) or mode.draw(random)
        script = member.opponent.script_for(puzzle, random) if member.opponent else None
        return race.seating(member.player, puzzle, script)

    def starting_race(self, now: int, key: str = "", practice: Puzzle | None = None) -> Self:
        if self.series and self.series.over:
            return self.in_new_series(self.series.races).starting_race(now, key)
        race = self._solo_race(now, practice) if self.solo else self._shared_race(now)
        replaced = self.replaced
        if self.race and self.race.id is not None:
            abandoned = self.race.closing(self.race.playing, Status.RESIGNED)
            replaced = replace(abandoned, phase=Phase.FINISHED)
        # Someone still on their way to a public room stays in line.
        answered = (key for key in self.members if key in race.attempts or not self.public)
        unready = (replace(self.members[key], ready=False) for key in answered)
        room = replace(self, race=replace(race, key=key), replaced=replaced, rematch_at=None)
        return room.with_members(*unready)

    def _solo_race(self, now: int, practice: Puzzle | None) -> Race:
        assert self.host
        player = self.members[self.host].player
        if self.daily:
            race = Race.solo(self.mode, self.daily.puzzle, player, now, seen=False)
            return replace(
                race, daily=self.daily.day, ends_at=self.daily.closes_at + DAILY_GRACE_MS
            )
        if practice:
            race = Race.solo(self.mode, practice, player, now, seen=True)
            return replace(race, unranked=Unranked.PRACTICE)
        puzzle = self.mode.draw(Random(self.luck))
        return Race.solo(self.mode, puzzle, player, now, seen=puzzle == self.mode.puzzle)

    def _shared_race(self, now: int) -> Race:
        ghosts = [each.opponent for each in self.opponents if isinstance(each.opponent, Ghost)]
        puzzle = ghosts[0].puzzle if ghosts else self.mode.draw(Random(self.luck))
        race = replace(Race.shared(self.mode, puzzle, now), casual=self.casual, series=self.series)
        if ghosts and puzzle != self.mode.puzzle:
            race = replace(race, unranked=Unranked.PRACTICE)
        # Strangers race only when they have asked to.
        people = [each for each in self.entrants if each.ready or not self.public]
        return reduce(self.seating, [*people, *self.opponents], race)

"""A race: one puzzle, one clock, an attempt per racer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from game.engine.modes import Mode
from game.engine.puzzle import Puzzle
from game.racing.attempt import Attempt, Board, Player, Status

COUNTDOWN_MS = 3_000
TIME_LIMIT_BASE_MS = 120_000
TIME_LIMIT_PER_MOVE_MS = 4_000


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Race:
    mode: Mode
    puzzle: Puzzle
    phase: Phase
    starts_at: int
    # None in a solo run, which keeps nobody waiting.
    ends_at: int | None
    # By player id.
    attempts: Mapping[str, Attempt]
    # Chosen by the client that started the race, so that resending `start` is harmless.
    key: str = ""
    # None until stored.
    id: int | None = None

    @classmethod
    def shared(cls, mode: Mode, players: list[Player], now: int, key: str = "") -> Self:
        starts_at = now + COUNTDOWN_MS
        ends_at = starts_at + TIME_LIMIT_BASE_MS + TIME_LIMIT_PER_MOVE_MS * mode.optimal
        race = cls(mode, mode.puzzle, Phase.COUNTDOWN, starts_at, ends_at, {}, key)
        for player in players:
            race = race.seating(player)
        return race

    @classmethod
    def solo(cls, mode: Mode, player: Player, now: int, key: str = "") -> Self:
        attempt = Attempt(player, Board(mode.puzzle.start))
        return cls(mode, mode.puzzle, Phase.RUNNING, now, None, {player.id: attempt}, key)

    @property
    def playing(self) -> list[str]:
        """The ids of the players who are still at it."""
        return [key for key, each in self.attempts.items() if each.status is Status.PLAYING]

    @property
    def places(self) -> dict[str, int]:
        """Places by player id. A later finish can carry a better time, so these are derived."""
        finishes = sorted(
            (each.result.time_ms, each.result.finished_at, each.id or 0, player_id)
            for player_id, each in self.attempts.items()
            if each.result
        )
        return {finish[-1]: place for place, finish in enumerate(finishes, start=1)}

    def with_attempt(self, attempt: Attempt) -> Self:
        return replace(self, attempts={**self.attempts, attempt.player.id: attempt})

    def seating(self, player: Player) -> Self:
        return self.with_attempt(Attempt(player, Board(self.puzzle.start, began_at=self.starts_at)))

    def closing(self, player_ids: list[str], status: Status) -> Self:
        """Close those of these players' attempts that are still open."""
        closed = {
            player_id: replace(self.attempts[player_id], status=status)
            for player_id in self.playing
            if player_id in player_ids
        }
        return replace(self, attempts={**self.attempts, **closed})

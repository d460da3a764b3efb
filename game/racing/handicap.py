"""Giving each racer the number of disks with which they would finish together."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from statistics import median

from game.engine.distance import moves_remaining
from game.engine.modes import Mode
from game.racing.attempt import Attempt, PlayerKind
from game.racing.race import Race

MOST_STEPS = 2
# In ms for each optimal move. Someone who got nowhere would need for ever, which must not send
# everyone else to the largest size.
SLOWEST_GUESSED_PACE = 6_000
# A win is clear if the next racer needed this many times as long.
CLEAR_MARGIN = 1.5
CLEAR_WINS_OF_A_RUNAWAY = 2


class Handicap(StrEnum):
    OFF = "off"
    CHOOSE = "choose"
    AUTO = "auto"


@dataclass(frozen=True, slots=True)
class Showing:
    """How a racer did: the time that they took, or would have taken."""

    attempt: Attempt
    mode: Mode
    optimal: int
    time_ms: float

    @property
    def pace(self) -> float:
        return self.time_ms / self.optimal

    @property
    def pace_to_wait_for(self) -> float:
        return self.pace if self.attempt.result else min(self.pace, SLOWEST_GUESSED_PACE)

    def moves_in(self, target_ms: float) -> float:
        """The length of the puzzle that would take them that long, within reach of their size."""
        moves, kind = target_ms / self.pace, self.mode.kind
        if (fewest := self.mode.disks - MOST_STEPS) in kind.sizes:
            moves = max(moves, Mode(kind, fewest).optimal)
        if (most := self.mode.disks + MOST_STEPS) in kind.sizes:
            moves = min(moves, Mode(kind, most).optimal)
        return moves


def showings(race: Race, player_ids: Collection[str], now: int) -> list[Showing]:
    """Of those of these players who played in a race that has just ended, quickest first."""
    people = (each for each in race.attempts.values() if each.script is None)
    lasted = max([min(now, race.ends_at or now) - race.starts_at, *(p.board.t for p in people)])
    played = (each for key, each in race.attempts.items() if key in player_ids and each.board.seq)
    return sorted((_showing(race, each, lasted) for each in played), key=lambda each: each.time_ms)


def _showing(race: Race, attempt: Attempt, lasted: int) -> Showing:
    optimal, position = race.optimum_of(attempt), attempt.board.position
    done = max(1, optimal - moves_remaining(race.puzzle_at(position), position))
    spent = attempt.result.time_ms if attempt.result else max(lasted, attempt.board.t)
    return Showing(attempt, race.mode_of(attempt), optimal, max(1, spent) * optimal / done)


def fair_lengths(field: list[Showing]) -> dict[str, float]:
    """By player id, how many optimal moves each should have next."""
    if not field:
        return {}
    ghosts = [each for each in field if each.attempt.player.kind is PlayerKind.GHOST]
    kind = field[0].mode.kind
    at_best = max(each.pace_to_wait_for for each in field) * Mode(kind, kind.sizes[0]).optimal
    usual = median(each.pace_to_wait_for * each.optimal for each in field)
    # A ghost cannot change its size, so the others come to it.
    target_ms = ghosts[0].time_ms if ghosts else max(usual, at_best)
    return {each.attempt.player.id: each.moves_in(target_ms) for each in field}


def clear_winner(race: Race, field: list[Showing]) -> str | None:
    if len(field) < 2:
        return None
    first, second = field[:2]
    won = race.places.get(first.attempt.player.id) == 1
    is_clear = won and second.time_ms >= CLEAR_MARGIN * first.time_ms
    return first.attempt.player.id if is_clear else None

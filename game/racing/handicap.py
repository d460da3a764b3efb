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
# In ms for each optimal move. Someone who got nowhere would otherwise need for ever, and send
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
    time_ms: float

    @property
    def pace(self) -> float:
        return self.time_ms / self.mode.optimal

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
    found = (Showing(each, race.mode_of(each), _time_needed(race, each, lasted)) for each in played)
    return sorted(found, key=lambda each: each.time_ms)


def _time_needed(race: Race, attempt: Attempt, lasted: int) -> float:
    if attempt.result:
        return max(1, attempt.result.time_ms)
    optimal, position = race.mode_of(attempt).optimal, attempt.board.position
    done = optimal - moves_remaining(race.puzzle_at(position), position)
    pace = max(1, lasted, attempt.board.t) / done if done > 0 else SLOWEST_GUESSED_PACE
    return optimal * min(pace, SLOWEST_GUESSED_PACE)


def fair_lengths(field: list[Showing]) -> dict[str, float]:
    """By player id, how many optimal moves each should have next."""
    if not field:
        return {}
    ghosts = [each for each in field if each.attempt.player.kind is PlayerKind.GHOST]
    kind = field[0].mode.kind
    slowest_at_best = max(each.pace for each in field) * Mode(kind, kind.sizes[0]).optimal
    usual = median(each.time_ms for each in field)
    # A ghost cannot change its size, so the others come to it.
    target_ms = ghosts[0].time_ms if ghosts else max(usual, slowest_at_best)
    return {each.attempt.player.id: each.moves_in(target_ms) for each in field}


def clear_winner(race: Race, field: list[Showing]) -> str | None:
    if len(field) < 2:
        return None
    first, second = field[:2]
    won = race.places.get(first.attempt.player.id) == 1
    is_clear = won and second.time_ms >= CLEAR_MARGIN * first.time_ms
    return first.attempt.player.id if is_clear else None

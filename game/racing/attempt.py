"""One player's run at one puzzle, and the result it earns."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from game.engine.puzzle import Move, Position, Puzzle
from game.engine.rules import Illegal, play

# What a replay shows, and what an opponent plays: each move with its `t`, in milliseconds from
# the start of the run's clock.
Script: TypeAlias = tuple[tuple[Move, int], ...]


class Status(StrEnum):
    PLAYING = "playing"
    SOLVED = "solved"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"


class Unranked(StrEnum):
    TOO_FAST = "too_fast"
    HIDDEN = "hidden"
    HINTED = "hinted"
    PRACTICE = "practice"
    # Players merged, and the other one had started that day's daily puzzle first.
    SECOND_TRY = "second_try"
    OPPONENT = "opponent"


class PlayerKind(StrEnum):
    GUEST = "guest"
    REGISTERED = "registered"
    COMPUTER = "computer"
    GHOST = "ghost"


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    kind: PlayerKind = PlayerKind.GUEST


@dataclass(frozen=True, slots=True)
class Board:
    """Where an attempt stands after `seq` moves, the last of them `t` ms into its clock."""

    position: Position
    seq: int = 0
    t: int = 0
    # When the attempt's clock began. A solo clock waits for the first move.
    began_at: int | None = None


@dataclass(frozen=True, slots=True)
class PlacedResult:
    """A result as the socket and the API publish it."""

    place: int
    moves: int
    optimal: int
    time_ms: int
    ranked: bool
    unranked_reason: Unranked | None
    timed_on_arrival: bool


@dataclass(frozen=True, slots=True)
class Result:
    moves: int
    time_ms: int
    finished_at: int
    timed_on_arrival: bool
    unranked: Unranked | None

    def placed(self, place: int, optimal: int) -> PlacedResult:
        return PlacedResult(
            place=place,
            moves=self.moves,
            optimal=optimal,
            time_ms=self.time_ms,
            ranked=self.unranked is None,
            unranked_reason=self.unranked,
            timed_on_arrival=self.timed_on_arrival,
        )


@dataclass(frozen=True, slots=True)
class Attempt:
    player: Player
    board: Board
    status: Status = Status.PLAYING
    result: Result | None = None
    # None until stored.
    id: int | None = None
    # An opponent's moves; None for a person.
    script: Script | None = None
    # Whether its player was registered, and not barred, when they were seated.
    rated: bool = False
    # The player's rating before and after the race, once it has been rated.
    rating: tuple[int, int] | None = None


def positions_of(script: Script, puzzle: Puzzle) -> Iterator[Position]:
    """The position after each move."""
    position = puzzle.start
    for move, _ in script:
        after = play(puzzle, position, move)
        assert not isinstance(after, Illegal)
        yield (position := after)

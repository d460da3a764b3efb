"""One player's run at one puzzle, and the result it earns."""

from dataclasses import dataclass
from enum import StrEnum

from game.engine.puzzle import Position
from game.racing.script import Script

# How far the server's measure of a run may exceed the client's before it is the one that counts.
LAG_ALLOWANCE_MS = 300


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
class Result:
    moves: int
    time_ms: int
    finished_at: int
    timed_on_arrival: bool
    unranked: Unranked | None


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
    # Whether its player was registered when they were seated.
    rated: bool = False
    # The player's rating before and after the race, once it has been rated.
    rating: tuple[int, int] | None = None


def score(board: Board, arrived_at: int, max_moves_per_second: float) -> Result:
    """The result of a solved board whose last move reached the server at `arrived_at`."""
    assert board.began_at is not None
    least_time = arrived_at - board.began_at - LAG_ALLOWANCE_MS
    time_ms = max(board.t, least_time)
    # Only the average counts: a stalled connection delivers honest moves in a burst.
    too_fast = board.seq * 1000 > max_moves_per_second * time_ms
    return Result(
        moves=board.seq,
        time_ms=time_ms,
        finished_at=arrived_at,
        timed_on_arrival=least_time > board.t,
        unranked=Unranked.TOO_FAST if too_fast else None,
    )

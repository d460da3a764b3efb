"""Judging the moves that a client sends for an attempt, and scoring the one that solves it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum

from game.engine.puzzle import Move, Position, Puzzle
from game.engine.rules import Illegal, play
from game.racing.attempt import Board, Result, Status, Unranked
from game.racing.race import Outage
from game.racing.room import Room

MAX_MOVES = 10_000
# How far the server's measure of a run may exceed the client's before it is the one that counts.
LAG_ALLOWANCE_MS = 300


class Untimely(Enum):
    """Why a move is refused whatever the rules of the puzzle say."""

    NOT_YOURS = "not_yours"
    NOT_RUNNING = "not_running"
    OUT_OF_ORDER = "out_of_order"
    TOO_MANY_MOVES = "too_many_moves"


@dataclass(frozen=True, slots=True)
class Run:
    """All that judging an attempt's moves needs, with no room and no rivals."""

    attempt_id: int
    puzzle: Puzzle
    board: Board
    playing: bool
    starts_at: int
    ends_at: int | None

    def is_open(self, now: int) -> bool:
        in_time = self.starts_at <= now and (self.ends_at is None or now < self.ends_at)
        return self.playing and in_time

    def after(self, advance: "Advance") -> "Run":
        playing = advance.solved_at is None
        return Run(
            self.attempt_id, self.puzzle, advance.board, playing, self.starts_at, self.ends_at
        )


@dataclass(frozen=True, slots=True)
class Claim:
    """A move as a client sent it."""

    attempt_id: int
    seq: int
    move: Move
    t: int
    before: Position | None
    arrived_at: int


@dataclass(frozen=True, slots=True)
class Step:
    """An accepted move."""

    seq: int
    move: Move
    t: int
    before: Position


@dataclass(frozen=True, slots=True)
class Advance:
    """Consecutive new steps of one attempt, and the board that they lead to."""

    attempt_id: int
    steps: tuple[Step, ...]
    board: Board
    # When the last step arrived, if it solves the puzzle.
    solved_at: int | None


@dataclass(frozen=True, slots=True)
class Judgement:
    advance: Advance | None
    # The highest seq to acknowledge once the advance is committed.
    acknowledged: int | None
    rejected: tuple[tuple[int, Illegal | Untimely], ...]


def judge(run: Run, claims: Iterable[Claim], committed: Mapping[int, Step]) -> Judgement:
    """Judge claims in order. `committed` holds, by seq, earlier steps that they may repeat."""
    board, solved_at = run.board, None
    steps: dict[int, Step] = {}
    accepted: list[int] = []
    rejected: list[tuple[int, Illegal | Untimely]] = []

    for claim in claims:
        if _repeats(claim, steps.get(claim.seq) or committed.get(claim.seq)):
            accepted.append(claim.seq)
            continue
        is_open = solved_at is None and run.is_open(claim.arrived_at)
        after = _board_after(run.puzzle, board, claim) if is_open else Untimely.NOT_RUNNING
        if not isinstance(after, Board):
            rejected.append((claim.seq, after))
            continue
        steps[claim.seq] = Step(claim.seq, claim.move, after.t, board.position)
        accepted.append(claim.seq)
        board = after
        if board.position == run.puzzle.goal:
            solved_at = claim.arrived_at

    advance = Advance(run.attempt_id, tuple(steps.values()), board, solved_at) if steps else None
    return Judgement(advance, max(accepted, default=None), tuple(rejected))


def _repeats(claim: Claim, step: Step | None) -> bool:
    return step is not None and step.move == claim.move and claim.before in (None, step.before)


def _board_after(puzzle: Puzzle, board: Board, claim: Claim) -> Board | Illegal | Untimely:
    if claim.seq != board.seq + 1 or claim.before not in (None, board.position):
        return Untimely.OUT_OF_ORDER
    if claim.seq > MAX_MOVES:
        return Untimely.TOO_MANY_MOVES
    position = play(puzzle, board.position, claim.move)
    if isinstance(position, Illegal):
        return position
    began_at = claim.arrived_at if board.began_at is None else board.began_at
    return Board(position, claim.seq, max(claim.t, board.t), began_at)


def score(
    board: Board, arrived_at: int, max_moves_per_second: float, outage: Outage | None = None
) -> Result:
    """The result of a solved board whose last move reached the server at `arrived_at`."""
    assert board.began_at is not None
    # The server's own absence is not held against anyone.
    could_have_arrived = outage.since if outage and outage.covers(arrived_at) else arrived_at
    least_time = could_have_arrived - board.began_at - LAG_ALLOWANCE_MS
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


def finish(room: Room, player_id: str, board: Board, result: Result) -> Room:
    assert room.race
    attempt = room.race.attempts[player_id]
    result = replace(result, unranked=room.race.unranked or result.unranked)
    solved = replace(attempt, board=board, status=Status.SOLVED, result=result)
    return replace(room, race=room.race.with_attempt(solved))

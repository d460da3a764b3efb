"""Runs that are over, for review, practice and racing as ghosts."""

from dataclasses import dataclass, replace

from django.db.models import F, Q, QuerySet

from game import models
from game.clock import DAY_MS
from game.engine.modes import MODES, Mode
from game.engine.puzzle import Puzzle
from game.queries.columns import read_script
from game.queries.daily import daily_attempt
from game.racing.attempt import Status
from game.racing.commands import RefusedError
from game.racing.opponents import Ghost
from game.racing.race import Phase
from game.racing.room import DAILY_GRACE_MS
from game.racing.script import Script, positions_of

MAX_RIVALS = 7
LARGEST_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Replay:
    attempt: models.Attempt
    mode: Mode
    puzzle: Puzzle
    script: Script
    # None for an opponent, and for a run that was not solved.
    result: models.Result | None
    # False for a daily puzzle that people can still play: a practice run or a ghost's race would
    # show it to anyone.
    reusable: bool = True

    @property
    def time_ms(self) -> int:
        return self.result.time_ms if self.result else self.attempt.t

    def as_ghost(self) -> Ghost:
        self._require_reusable()
        if not self.result:
            raise RefusedError("no_such_run", "Only a run that a person solved can be raced.")
        # The ghost finishes in the time that counted, which can be more than its last `t`.
        script = (*self.script[:-1], (self.script[-1][0], self.result.time_ms))
        return Ghost(self.mode, self.puzzle, script)

    def puzzle_from(self, seq: int) -> Puzzle:
        """What was left to do after `seq` moves."""
        self._require_reusable()
        positions = [self.puzzle.start, *positions_of(self.script[:seq], self.puzzle)]
        if seq >= len(positions) or positions[seq] == self.puzzle.goal:
            raise RefusedError("no_such_run", "That run has nothing left to do from there.")
        return replace(self.puzzle, start=positions[seq])

    def _require_reusable(self) -> None:
        if not self.reusable:
            message = "A daily run can be raced or retried from an hour after its day ends."
            raise RefusedError("daily_open", message)


def read_replay(attempt_id: int, viewer_id: str | None, now: int) -> Replay:
    attempt = _runs_that_are_over().filter(id=min(attempt_id, LARGEST_ID)).first()
    if not attempt:
        raise RefusedError("no_such_run", "There is no such run, or it is still being played.")
    day = attempt.race.daily_id
    if day is not None:
        own = daily_attempt(viewer_id, day) if viewer_id else None
        if own.status == Status.PLAYING if own else day == now // DAY_MS:
            message = "Replays of the daily puzzle open once your own attempt is over."
            raise RefusedError("daily_first", message)
    still_open = day is not None and now < (day + 1) * DAY_MS + DAILY_GRACE_MS
    return replace(_replay(attempt), reusable=not still_open)


def read_rivals(replay: Replay) -> list[Replay]:
    """The best of the others in the same race."""
    others = _runs_that_are_over().filter(race_id=replay.attempt.race_id, seq__gt=0)
    best = others.exclude(id=replay.attempt.id).order_by(F("result__time_ms").asc(nulls_last=True))
    return [_replay(attempt) for attempt in best[:MAX_RIVALS]]


def ghost_to_offer(mode: Mode, player_id: str | None) -> int | None:
    """The attempt behind the latest all-time best that someone else set."""
    rows = models.Best.objects.filter(board=f"{mode.key}/moves/all").exclude(player_id=player_id)
    return rows.order_by("-finished_at").values_list("result_id", flat=True).first()


def _runs_that_are_over() -> QuerySet[models.Attempt]:
    # Not one given up in a race that goes on: that would show a scramble during its countdown.
    over = Q(status=Status.SOLVED) | Q(race__phase=Phase.FINISHED)
    return models.Attempt.objects.filter(over).select_related("race", "player", "result")


def _replay(attempt: models.Attempt) -> Replay:
    moves = attempt.moves.order_by("seq").values_list("move", "t")
    return Replay(
        attempt,
        MODES[attempt.race.mode],
        Puzzle(**attempt.race.puzzle),
        tuple(moves) if attempt.script is None else read_script(attempt.script),
        getattr(attempt, "result", None),
    )

"""How each of a player's daily puzzles went, and the streaks that follow from that."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import count, takewhile

from game import models
from game.clock import DAY_MS
from game.racing.attempt import Status
from game.store.daily import closes_at


class Outcome(StrEnum):
    PERFECT = "perfect"
    SOLVED = "solved"
    HIDDEN = "hidden"
    PLAYING = "playing"
    # Or left until its time ran out.
    GIVEN_UP = "given-up"
    MISSED = "missed"


@dataclass(frozen=True, slots=True)
class Record:
    today: int
    # Of the days on which they began it, in order.
    outcomes: dict[int, Outcome]

    def outcome(self, day: int) -> Outcome | None:
        """Nobody has missed today, or the days before their first attempt."""
        first = next(iter(self.outcomes), self.today)
        return self.outcomes.get(day, Outcome.MISSED if first < day < self.today else None)

    @property
    def streak(self) -> int:
        """How many days running they have solved it. Today can still be played."""
        return self._streak_until(self.today) or self._streak_until(self.today - 1)

    @property
    def best_streak(self) -> int:
        last_days = (day for day in self.outcomes if not self._solved(day + 1))
        return max(map(self._streak_until, last_days), default=0)

    def _streak_until(self, day: int) -> int:
        return len(list(takewhile(self._solved, count(day, -1))))

    def _solved(self, day: int) -> bool:
        return self.outcomes.get(day) in (Outcome.PERFECT, Outcome.SOLVED)


def read_record(player_id: str | None, now: int) -> Record:
    outcomes: dict[int, Outcome] = {}
    attempts = models.Attempt.objects.filter(player_id=player_id, day__isnull=False)
    rows = attempts.order_by("day", "began_at", "id").values_list(
        "day", "status", "result__moves", "result__optimal", "result__hidden"
    )
    for day, status, moves, optimal, hidden in rows if player_id else ():
        assert day is not None
        if hidden:
            outcome = Outcome.HIDDEN
        elif moves:
            outcome = Outcome.PERFECT if moves == optimal else Outcome.SOLVED
        else:
            # An abandoned attempt is only closed once its room is next opened.
            is_open = status == Status.PLAYING and now < closes_at(day)
            outcome = Outcome.PLAYING if is_open else Outcome.GIVEN_UP
        # Of two merged players' attempts, the first counts.
        outcomes.setdefault(day, outcome)
    return Record(now // DAY_MS, outcomes)

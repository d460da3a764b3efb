"""A month of a player's daily puzzles, laid out in weeks from Monday."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date

from game.days import date_of, day_of, month_of
from game.store.daily_record import Outcome, Record

# A sign and words for each, so that colour is never the only difference.
MARKS = {
    Outcome.PERFECT: ("★", "Perfect"),
    Outcome.SOLVED: ("✓", "Solved"),
    Outcome.GIVEN_UP: ("✕", "Given up"),
    Outcome.MISSED: ("—", "Missed"),
    Outcome.PLAYING: ("…", "Under way"),
    Outcome.HIDDEN: ("∅", "Hidden"),
}


@dataclass(frozen=True, slots=True)
class Cell:
    date: date
    outcome: Outcome | None
    sign: str
    words: str


@dataclass(frozen=True, slots=True)
class Month:
    weekdays: list[date]
    # None stands for a day of another month.
    weeks: list[list[Cell | None]]
    # The signs that it uses, with their words.
    key: list[tuple[str, str]]
    # The nearest days of the months on either side, if they can be opened.
    before: date | None
    after: date | None


def month_around(day: int, record: Record) -> Month:
    shown = date_of(day)

    def cell(when: date) -> Cell:
        outcome = record.outcome(day_of(when))
        return Cell(when, outcome, *(MARKS[outcome] if outcome else ("", "")))

    dates = Calendar().monthdatescalendar(shown.year, shown.month)
    weeks = [[cell(each) if each.month == shown.month else None for each in week] for week in dates]
    used = {each.outcome for week in weeks for each in week if each}
    month = month_of(day)
    before, after = month.start - 1, month.stop
    key = [mark for outcome, mark in MARKS.items() if outcome in used]
    return Month(dates[0], weeks, key, if_open(before, record.today), if_open(after, record.today))


def if_open(day: int, today: int) -> date | None:
    return date_of(day) if 0 <= day <= today else None

"""Every expected average is worked out beside its case."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.racing.averages import Average, average


def in_ms(*seconds):
    return [each and round(each * 1000) for each in seconds]


@pytest.mark.parametrize(
    ("seconds", "expected_ms"),
    [
        # Without 8 and 20: (10 + 12 + 11) / 3 = 11.
        ((10, 12, 8, 20, 11), 11_000),
        # One of each tie goes: (5 + 9 + 7) / 3 = 7.
        ((5, 5, 9, 9, 7), 7_000),
        # The run without a time is the worst, so 20 stays: (10 + 12 + 20) / 3 = 14.
        ((10, 12, 8, 20, None), 14_000),
        # Without 4.001 and 9: (4.002 + 4.003 + 4.003) / 3 = 4.00266…, cut short.
        ((4.001, 4.002, 4.003, 4.003, 9), 4_002),
        # Of twelve, without 6 and 30: (7 + 8 + 9 + 10 + 11 + 12 + 13 + 14 + 15 + 16) / 10 = 11.5.
        ((12, 7, 30, 9, 15, 6, 10, 16, 8, 13, 11, 14), 11_500),
        # The same with no time for the 7, so 30 stays: (115 - 7 + 30) / 10 = 13.8.
        ((12, None, 30, 9, 15, 6, 10, 16, 8, 13, 11, 14), 13_800),
    ],
)
def test_the_best_and_the_worst_are_left_out(seconds, expected_ms):
    size = len(seconds)
    assert average(in_ms(*seconds), size) == Average(size, expected_ms, False, expected_ms)


def test_too_few_runs_are_not_a_dnf():
    assert average([], 5) == average(in_ms(3, None, None, 4), 5) == Average(5, None, False, None)


def test_two_runs_without_a_time_leave_no_average_until_one_has_passed():
    # 9 6 7 8 -: (7 + 8 + 9) / 3 = 8.  6 7 8 - -, and the next three: none.
    seconds = [9, 6, 7, 8, None, None, 10, 11, 12]
    assert average(in_ms(*seconds), 5) == Average(5, None, True, 8_000)
    # - 10 11 12 16: (11 + 12 + 16) / 3 = 13.
    assert average(in_ms(*seconds, 16), 5) == Average(5, 13_000, False, 8_000)


@given(st.lists(st.integers(1, 10**6), min_size=5, max_size=20), st.integers(1, 10**6))
def test_no_time_is_worse_than_having_none(earlier, time_ms):
    honest, dodged = (average([*earlier, last], 5) for last in (time_ms, None))
    assert dodged.current_ms >= honest.current_ms
    assert dodged.best_ms >= honest.best_ms

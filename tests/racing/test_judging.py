from dataclasses import replace

import pytest

from game.engine.puzzle import tower
from game.racing.attempt import Board, Unranked
from game.racing.moves import MAX_MOVES, Claim, Run, Step, judge, score
from tests.support.towers import solution

STARTS_AT, ENDS_AT = 10_000, 20_000
RUN = Run(1, tower(3), Board("AAA", began_at=STARTS_AT), True, STARTS_AT, ENDS_AT)


def claim(seq, move, t=0, before=None, at=STARTS_AT):
    return Claim(1, seq, move, t, before, at)


def codes(verdict):
    return [(seq, reason.value) for seq, reason in verdict.rejected]


@pytest.mark.parametrize(
    ("at", "taken"),
    [(STARTS_AT - 1, False), (STARTS_AT, True), (ENDS_AT - 1, True), (ENDS_AT, False)],
)
def test_a_move_counts_from_the_start_until_just_before_the_end(at, taken):
    assert codes(judge(RUN, [claim(1, "AC", at=at)], {})) == ([] if taken else [(1, "not_running")])


def test_a_refused_move_does_not_use_up_its_seq():
    verdict = judge(RUN, [claim(1, "BC"), claim(2, "AC"), claim(1, "AC")], {})
    assert codes(verdict) == [(1, "empty_peg"), (2, "out_of_order")]
    assert (verdict.acknowledged, verdict.advance.board.position) == (1, "CAA")


def test_a_resent_move_is_acknowledged_again_even_after_the_end():
    closed = replace(RUN, board=Board("CAA", 1), playing=False)
    verdict = judge(closed, [claim(1, "AC")], {1: Step(1, "AC", 0, "AAA")})
    assert (verdict.acknowledged, verdict.advance, verdict.rejected) == (1, None, ())


@pytest.mark.parametrize("rival", [claim(1, "AB"), claim(1, "AC", before="BAA")])
def test_another_move_with_a_used_seq_is_out_of_order(rival):
    assert codes(judge(RUN, [claim(1, "AC"), rival], {})) == [(1, "out_of_order")]


def test_nothing_is_played_after_the_solving_move():
    claims = [claim(seq, move) for seq, move in enumerate([*solution(3), "CA"], 1)]
    verdict = judge(RUN, claims, {})
    assert (verdict.acknowledged, verdict.advance.solved_at) == (7, STARTS_AT)
    assert codes(verdict) == [(8, "not_running")]


def test_t_never_falls():
    verdict = judge(RUN, [claim(1, "AC", t=500), claim(2, "AB", t=100)], {})
    assert [step.t for step in verdict.advance.steps] == [500, 500]


def test_a_solo_clock_begins_at_the_first_move():
    solo = replace(RUN, board=Board("AAA"), ends_at=None)
    verdict = judge(solo, [claim(1, "AC", at=50_000), claim(2, "AB", at=60_000)], {})
    assert verdict.advance.board.began_at == 50_000


def test_an_attempt_has_a_most_moves():
    long_run = replace(RUN, board=replace(RUN.board, seq=MAX_MOVES - 1))
    verdict = judge(long_run, [claim(MAX_MOVES, "AC"), claim(MAX_MOVES + 1, "AB")], {})
    assert codes(verdict) == [(MAX_MOVES + 1, "too_many_moves")]


@pytest.mark.parametrize(
    ("claimed", "arrived", "time_ms", "on_arrival"),
    [
        pytest.param(8_000, 8_100, 8_000, False, id="ordinary lag costs nothing"),
        pytest.param(8_000, 8_300, 8_000, False, id="nor does the whole allowance"),
        pytest.param(1, 8_000, 7_700, True, id="a liar gains only the allowance"),
        pytest.param(8_000, 38_000, 37_700, True, id="a late delivery is timed on arrival"),
    ],
)
def test_the_timing_rule(claimed, arrived, time_ms, on_arrival):
    result = score(Board("CCC", 7, claimed, STARTS_AT), STARTS_AT + arrived, 15)
    assert (result.time_ms, result.timed_on_arrival) == (time_ms, on_arrival)


@pytest.mark.parametrize(
    ("t", "unranked"), [(1_000, None), (999, Unranked.TOO_FAST), (0, Unranked.TOO_FAST)]
)
def test_a_run_that_averages_over_the_limit_is_not_ranked(t, unranked):
    assert score(Board("CCCC", 15, t, STARTS_AT), STARTS_AT, 15).unranked == unranked

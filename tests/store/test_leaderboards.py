from datetime import UTC, datetime

import pytest

from game import clock
from game.store.leaderboards import PAGE_SIZE, Order, Period, read_page
from game.store.moderation import set_hidden
from game.store.players import create_guest
from tests.support.runs import begin_solo, play, solve
from tests.support.towers import DETOUR, solution

pytestmark = pytest.mark.django_db

SUNDAY_NIGHT = datetime(2026, 3, 15, 23, 59, 50, tzinfo=UTC)


def page(order=Order.MOVES, period=Period.ALL, number=1, reader=None, now=None):
    player_id = reader and reader.id
    return read_page("classic-3", order, period, number, player_id, now or clock.now_ms())


def rows(**choice):
    results = [entry.row for entry in page(**choice).entries]
    return [(each.player.name, each.moves, each.time_ms) for each in results]


def test_each_order_shows_each_players_own_best():
    ada, ben = create_guest("Ada"), create_guest("Ben")
    solve(ada, 9_000)
    solve(ada, 2_000, DETOUR)
    solve(ada, 9_500)
    solve(ben, 4_000)
    solve(ben, 1_500, mode="classic-4")
    assert rows() == [("Ben", 7, 4_000), ("Ada", 7, 9_000)]
    assert rows(order=Order.TIME) == [("Ada", 8, 2_000), ("Ben", 7, 4_000)]


def test_a_run_too_fast_for_a_person_is_not_listed():
    assert solve(create_guest(), 400).unranked == "too_fast"
    assert rows() == []


def test_equal_results_rank_by_who_was_first_on_every_page(time_machine):
    time_machine.move_to(SUNDAY_NIGHT, tick=False)
    players = [create_guest() for _ in range(PAGE_SIZE + 3)]
    for number, player in enumerate(players):
        solve(player)
        # Some finish in the very same millisecond.
        time_machine.shift(number % 2 / 100)
    entries = [*page().entries, *page(number=2).entries]
    ranks = list(range(1, len(players) + 1))
    assert [entry.row.player for entry in entries] == players
    assert [entry.rank for entry in entries] == ranks
    assert [page(reader=player).me.rank for player in players] == ranks
    assert {page(reader=player).total for player in players} == {len(players)}
    assert (page().pages, page().total) == (2, len(players))


def test_a_run_counts_for_the_day_and_week_in_which_it_began(time_machine):
    time_machine.move_to(SUNDAY_NIGHT, tick=False)
    player, sunday = create_guest("Ada"), clock.now_ms()
    code, run = begin_solo(player)
    play(code, player, run, solution(3)[:1], time_ms=0)
    time_machine.shift(20)
    play(code, player, run, solution(3)[1:], time_ms=20_000)
    for period in (Period.DAY, Period.WEEK):
        assert rows(period=period) == []
        assert rows(period=period, now=sunday) == [("Ada", 7, 20_000)]
        assert page(period=period, now=sunday).resets_at == sunday + 10_000
    assert rows(period=Period.WEEK, now=sunday - 6 * clock.DAY_MS) == [("Ada", 7, 20_000)]


def test_hiding_a_result_brings_up_the_next_best_until_it_is_shown_again():
    player = create_guest("Ada")
    solve(player, 6_000)
    best = solve(player, 3_000)
    set_hidden([best.pk], True)
    assert rows() == [("Ada", 7, 6_000)]
    set_hidden([best.pk], False)
    assert rows() == [("Ada", 7, 3_000)]

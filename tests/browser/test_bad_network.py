from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.rival import guest_attempt, race_against_host
from tests.conftest import running_server
from tests.support.client import gather
from tests.support.proxy import Proxy
from tests.support.records import stored_moves
from tests.support.server import REAL_COUNTDOWN
from tests.support.towers import solution
from tests.support.waiting import until

MOVES = solution(3)
FIVE_MINUTES_FAST = """
    window.trueNow = Date.now;
    Date.now = () => trueNow() + 300_000;
"""
LESS_PATIENT = """
    const wait = setTimeout;
    window.setTimeout = (act, ms, ...rest) => wait(act, ms === 10_000 ? 4_000 : ms, ...rest);
"""
# Returns the true instant of the move.
MAKE_MOVE = """(codes) => {
    dispatchEvent(new KeyboardEvent("keydown", { code: codes[0] }));
    const instant = trueNow();
    dispatchEvent(new KeyboardEvent("keydown", { code: codes[1] }));
    return instant;
}"""


@pytest.fixture(scope="module")
def shared_server(request, tmp_path_factory):
    # A lagging page needs the countdown to learn the server's clock.
    with running_server(
        request, tmp_path_factory.mktemp("far"), constants=REAL_COUNTDOWN
    ) as server:
        yield server


@pytest.fixture
def proxy(server):
    proxy = Proxy(server.port, one_way_ms=100)
    yield proxy
    proxy.close()


def test_a_race_goes_on_through_cuts_and_every_move_arrives_once(server, proxy, visit):
    tab, host = race_against_host(server, visit, url=proxy.url)
    attempt = guest_attempt(host)
    tab.key_in(MOVES[:2])
    proxy.cut()
    expect(tab("#connection")).to_have_text("Reconnecting… You can keep playing.")
    host.expect_drop_of(attempt["player"]["id"])
    tab.key_in(MOVES[2:4])
    tab.expect_position("BBC")
    proxy.mend()
    expect(tab("#connection")).to_be_empty()
    until(lambda: stored_moves(server, attempt["id"]) == MOVES[:4])

    proxy.cut()
    tab.key_in(MOVES[4:])
    expect(tab("#done-heading")).to_have_text("Solved")
    host.solve()
    # The outage outlasts the run by well over the allowance for lag.
    solved_by = host.fresh_state()["now"]
    host.until(lambda: host.heard[-1].get("now", 0) > solved_by + 1_000)
    proxy.mend()
    expect(tab("#results-heading")).to_have_text("You finished 2nd")
    expect(tab("#results-notes")).to_contain_text("the time is taken from its arrival")
    assert stored_moves(server, attempt["id"]) == MOVES


def test_a_connection_that_goes_silent_is_noticed_and_replaced(server, proxy, visit):
    tab, host = race_against_host(server, partial(visit, init_script=LESS_PATIENT), url=proxy.url)
    proxy.lose_answers()
    tab.key_in(MOVES[:3])
    expect(tab("#connection")).to_contain_text("You can keep playing")
    expect(tab("#connection")).to_contain_text("Reconnecting")
    tab.key_in(MOVES[3:5])
    proxy.mend()
    tab.key_in(MOVES[5:])
    expect(tab("#done-heading")).to_have_text("You finished 1st")
    assert stored_moves(server, guest_attempt(host)["id"]) == MOVES


def test_solo_runs_finished_offline_are_all_delivered(server, proxy, visit):
    tab = visit(proxy.url)
    tab.rename("Offline Olga")
    proxy.cut()
    for _ in range(2):
        tab.page.keyboard.press("r")
        tab.key_in(MOVES)
        expect(tab("#finish-best")).to_have_text("Saving…")
    proxy.mend()
    expect(tab("#finish-best")).to_contain_text("7 moves")
    results = "SELECT moves FROM game_result JOIN game_player ON player_id = id WHERE name = ?"
    assert server.sql(results, "Offline Olga") == [(7,), (7,)]


def test_lag_and_a_wrong_clock_change_neither_countdown_nor_time(server, proxy, visit):
    (host,) = gather([server.player()])
    tab = visit(f"{proxy.url}/r/{host.state['code']}", init_script=FIVE_MINUTES_FAST)
    tab.expect_view("lobby")
    host.send("start")
    tab.await_go()
    assert tab.page.evaluate("trueNow()") > host.phase("running")["race"]["starts_at"] - 50
    attempt, seqs = guest_attempt(host)["id"], iter(range(1, 1000))

    def error_of_a_move():
        seq = next(seqs)
        instant = tab.page.evaluate(MAKE_MOVE, ["Digit1", "Digit2"][:: 1 if seq % 2 else -1])
        find = "SELECT t FROM game_move WHERE attempt_id = ? AND seq = ?"
        [(t,)] = until(lambda: server.sql(find, attempt, seq))
        return t - (instant - host.state["race"]["starts_at"])

    # A busy machine can spoil the first readings of the clock, but each heartbeat brings another.
    until(lambda: abs(error_of_a_move()) <= 50)


def test_pages_come_back_by_themselves_after_kills_in_the_countdown_and_the_race(own_server, visit):
    server = own_server(constants=REAL_COUNTDOWN)
    ada = visit(server.url)
    ben = visit(ada.make_room())
    expect(ada("#players li")).to_have_count(2)
    ada("#start").click()
    ben.expect_view("race")
    server.kill()
    expect(ada("#connection")).to_contain_text("Reconnecting")
    server.start()

    ada.await_go()
    ada.key_in(MOVES[:3])
    expect(ben("#rivals .racer:not(.mine) .mini")).to_have_attribute("data-position", "BBA")
    server.kill()
    ada.key_in(MOVES[3:])
    server.start()
    expect(ada("#done-heading")).to_have_text("You finished 1st")
    ben.key_in(MOVES)
    expect(ben("#results-heading")).to_have_text("You finished 2nd")
    assert [stored_moves(server, attempt) for attempt in (1, 2)] == [MOVES, MOVES]

import time

from playwright.sync_api import expect

from tests.browser.rival import guest_attempt, race_against_host
from tests.support.client import gather, start_race
from tests.support.records import bring_forward, stored_moves
from tests.support.towers import position_after, solution
from tests.support.waiting import until


def shows_time_since(tab, starts_at):
    minutes, _, seconds = tab("#clock").inner_text().rpartition(":")
    shown = 60 * int(minutes or 0) + float(seconds)
    return abs(time.time() - starts_at / 1000 - shown) < 1


def test_a_reload_at_move_twelve_keeps_seat_board_and_clock(server, visit):
    tab, host = race_against_host(server, visit, "classic-4")
    moves, attempt = solution(4), guest_attempt(host)["id"]
    tab.key_in(moves[:12])
    until(lambda: len(stored_moves(server, attempt)) == 12)
    tab.page.reload()
    tab.expect_position(position_after(moves[:12], "AAAA"))
    expect(tab("#moves")).to_have_text("12")
    until(lambda: shows_time_since(tab, host.state["race"]["starts_at"]))
    tab.key_in(moves[12:])
    expect(tab("#done-heading")).to_have_text("You finished 1st")
    assert stored_moves(server, attempt) == moves
    assert len(host.fresh_state()["players"]) == 2


def test_the_race_clock_is_right_after_the_page_has_stood_still(server, visit):
    tab, host = race_against_host(server, visit)
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Debugger.enable")
    devtools.send("Debugger.pause")
    paused_at = host.fresh_state()["now"]
    host.until(lambda: host.heard[-1].get("now", 0) > paused_at + 2_000)
    devtools.send("Debugger.disable")
    until(lambda: shows_time_since(tab, host.state["race"]["starts_at"]))


def test_a_minute_in_which_no_timer_fires_counts_in_a_solo_time(server, visit):
    tab = visit(server.url)
    tab.page.clock.install()
    tab.page.reload()
    tab.key_in(solution(3)[:1])
    tab.page.clock.fast_forward("01:00")
    tab.key_in(solution(3)[1:])
    expect(tab("#finish-best")).to_contain_text("7 moves, 1:")


def test_two_tabs_share_one_seat_and_one_history(server, visit):
    first, host = race_against_host(server, visit)
    second, moves = first.another_tab(), solution(3)
    second.await_go()
    for count, move in enumerate(moves[:4], 1):
        (first if count % 2 else second).key_in([move])
        for tab in first, second:
            tab.expect_position(position_after(moves[:count], "AAA"))
    first.page.close()
    attempt = guest_attempt(host)
    sockets = "SELECT id FROM game_connection WHERE player_id = ?"
    until(lambda: len(server.sql(sockets, attempt["player"]["id"])) == 1)
    assert [each["connected"] for each in host.fresh_state()["players"]] == [True, True]
    second.key_in(moves[4:])
    expect(second("#done-heading")).to_have_text("You finished 1st")
    assert stored_moves(server, attempt["id"]) == moves


def test_a_racer_sees_the_host_go_takes_over_and_ends_the_race(server, visit):
    tab, host = race_against_host(server, visit)
    expect(tab("#end")).to_be_hidden()
    host.close()
    expect(tab("#rivals .racer:not(.mine)")).to_contain_text("Away")
    bring_forward(server, host.state["code"], "host_until")
    tab("#end").click()
    expect(tab("#results-heading")).to_have_text("Nobody finished")
    expect(tab("#news")).to_contain_text("Host is away, so you are standing in as host.")
    tab("#start").click()
    expect(tab("#rivals .racer")).to_have_count(1)
    tab.expect_view("race")


def test_a_late_friend_watches_live_boards_and_races_next(server, visit):
    (host,) = start_race([server.player()])
    tab = visit(f"{server.url}/r/{host.state['code']}")
    expect(tab("#notice")).to_contain_text("You are in the next race")
    host.play(solution(3)[:3])
    expect(tab("#leaders .mini")).to_have_attribute("data-position", "BBA")
    host.send("end")
    host.send("start")
    tab.expect_view("race")
    tab.expect_position("AAA")


def test_a_player_sits_out_leaves_and_joins_again(server, visit):
    (host,) = gather([server.player()])
    tab = visit(f"{server.url}/r/{host.state['code']}")
    tab("#sit-out").click()
    expect(tab("#players li").last).to_contain_text("sitting out")
    tab("#leave").click()
    expect(tab("#players li")).to_have_count(1)
    tab("#rejoin").click()
    expect(tab("#players li")).to_have_count(2)
    host.send("start")
    expect(tab("#notice")).to_contain_text("You are sitting this race out")


def test_a_dead_code_says_so_and_leads_to_a_new_room(server, visit):
    tab = visit(f"{server.url}/r/AAAAA")
    expect(tab("h1")).to_have_text("No room has the code AAAAA")
    tab.page.get_by_role("button", name="Make a new room").click()
    tab.expect_view("lobby")
    expect(tab("#start")).to_be_visible()

from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.support.server import REAL_COUNTDOWN
from tests.support.towers import shortest_solution, solution


def test_two_friends_race_one_scramble_that_is_revealed_at_go(own_server, visit):
    server = own_server(constants=REAL_COUNTDOWN)
    host = visit(server.url)
    guest = visit(host.make_room(), PHONE)
    guest.expect_view("lobby")
    host("#kind").select_option("scramble")
    host.page.get_by_role("radio", name="4 disks").click()
    expect(guest("#room-mode")).to_have_text("Scramble, 4 disks")
    host("#start").click()
    moves = host.shortest_solution()
    assert (len(moves), guest.shortest_solution()) == (10, moves)

    host.key_in(moves[:4])
    rival = guest("#rivals .racer:not(.mine)")
    expect(rival).to_contain_text("6 to go")
    expect(rival.locator(".disk")).to_have_count(4)
    host.key_in(moves[4:])
    guest.key_in(moves)
    expect(guest("#results-rows .perfect")).to_have_count(2)


def test_a_solo_scramble_waits_to_be_revealed_and_survives_a_reload(server, visit):
    tab = visit(f"{server.url}/?mode=scramble-4")
    expect(tab("#board .disk")).to_have_count(0)
    tab("#reveal").click()
    moves = tab.shortest_solution()
    tab.page.reload()
    expect(tab("#cover")).to_be_hidden()
    tab.key_in(moves)
    expect(tab("#finish-new-best")).to_be_visible()
    tab.page.keyboard.press("r")
    assert len(tab.shortest_solution()) == 10
    expect(tab("#moves")).to_have_text("0")


def test_the_other_rules_are_stated_enforced_and_playable(server, visit):
    tab = visit(server.url)
    tab("#kind").select_option("cyclic")
    expect(tab("#rule-line")).to_contain_text("A → B → C → A")
    tab.key_in(["AC"])
    expect(tab("#refusal")).to_contain_text("only go one way round")
    tab.key_in(["AB"])
    tab.page.keyboard.press("u")
    expect(tab("#refusal")).to_contain_text("No move can be undone")
    tab.expect_position("BA")

    tab("#kind").select_option("fourpeg")
    tab.key_in(shortest_solution({"pegs": 4, "rule": "classic", "start": "AAAA", "goal": "DDDD"}))
    expect(tab("#finish-best")).to_contain_text("9 moves")


def test_a_hint_shows_the_best_move_and_the_run_says_why_it_is_unranked(server, visit):
    tab = visit(server.url)
    tab.page.keyboard.press("h")
    expect(tab("#coach")).to_contain_text("Disk 3 needs C")
    tab.key_in(solution(3))
    expect(tab("#finish-notes")).to_contain_text("you took a hint")
    expect(tab("#finish-best")).to_have_text("None yet")
    expect(tab("#finish-ghost")).to_be_hidden()
    expect(tab("#finish .primary")).to_have_attribute("href", "/train")

    tab.page.keyboard.press("r")
    tab.key_in(solution(3))
    expect(tab("#finish-rank")).to_contain_text(" of ")
    for key in "rh":
        tab.page.keyboard.press(key)
    expect(tab("#coach")).to_contain_text("Disk 3 needs C")
    tab.key_in(solution(3))
    expect(tab("#finish-ghost")).to_be_visible()
    expect(tab("#finish-verdict")).to_have_text("Solved with help")
    assert tab("main").inner_text().lower().count("not ranked") == 1
    # Someone whose best is perfect has no need of training.
    expect(tab("#finish .primary")).to_have_id("again")


def test_the_daily_puzzle_survives_a_reload_and_ends_in_a_line_to_share(own_server, visit):
    server = own_server()
    tab = visit(f"{server.url}/daily")
    tab("#begin").click()
    moves = tab.shortest_solution()
    tab.page.reload()
    assert tab.shortest_solution() == moves
    tab.key_in(moves[:3])
    tab.page.keyboard.press("r")
    tab.key_in(moves[3:])
    expect(tab("#daily-verdict")).to_have_text("Perfect")
    expect(tab("#streak")).to_have_text("1 day")
    assert tab("#share-text").input_value().endswith(f"{server.url}/daily")
    tab.page.reload()
    expect(tab("#daily-verdict")).to_have_text("Perfect")
    expect(tab("#begin")).to_have_count(0)

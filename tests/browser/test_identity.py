"""A page says so when its browser stops being its player."""

import secrets

from playwright.sync_api import expect

from tests.browser.rival import guest_attempt
from tests.support.client import PASSWORD
from tests.support.towers import solution
from tests.support.waiting import until


def unique(name):
    return f"{name} {secrets.token_hex(4)}"


def test_signing_out_in_one_tab_reaches_a_room_and_a_solo_run_in_others(server, visit):
    account = visit(server.url)
    account.register(name := unique("Ada"))
    room, solo = account.another_tab(server.url), account.another_tab(server.url)
    room.make_room()
    solo.key_in(["AC"])
    moved = "SELECT 1 FROM game_attempt WHERE player_id = ? AND seq = 1"
    until(lambda: server.sql(moved, solo("#my-name").get_attribute("data-id")))
    account.page.goto(f"{server.url}/account")
    account.page.get_by_role("button", name="Sign out").click()

    for tab in room, solo:
        expect(tab("#toasts")).to_contain_text("You have been signed out.")
        expect(tab("#my-name")).to_have_text("Guest")
    expect(room("#rejoin")).to_be_visible()
    expect(room("#start")).to_be_hidden()
    for tab in account, solo:
        tab.expect_position("AAA")
    expect(room("#sign-in")).not_to_have_attribute("hidden", "")

    account.sign_in(name)
    room.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(room("#toasts")).to_have_text(f"You are now playing as {name}.")
    expect(room("#start")).to_be_visible()


def test_a_guest_who_signs_in_elsewhere_races_on_and_keeps_their_place(server, visit):
    name = unique("Ben")
    server.visitor().registered(name)
    winner = server.visitor().registered(unique("Ada"))
    host = winner.join(code := winner.new_room())
    tab = visit(f"{server.url}/r/{code}")
    tab.expect_view("lobby")
    watcher = visit(f"{server.url}/r/{code}?watch=1")
    host.send("start")
    host.phase("running")
    host.solve(ms_per_move=100)
    tab.await_go()
    tab.key_in(solution(3)[:3])
    tab.another_tab(server.url).sign_in(name)
    expect(tab("#toasts")).to_contain_text(f"You are now playing as {name}.")
    tab.expect_view("race")
    tab.key_in(solution(3)[3:])
    host.until(lambda: guest_attempt(host)["result"])

    winner.post_form("/account/delete", password=PASSWORD)
    expect(tab("#results-rows .place")).to_have_text(["2"])
    expect(tab("#results-heading")).to_have_text("You finished 2nd")
    expect(watcher("#results-heading")).to_have_text("The winner has since left the site")

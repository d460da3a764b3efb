"""Reactions: who sees them, where, and how to be rid of them."""

from playwright.sync_api import expect

from tests.browser.rival import race_against_host, visit_as
from tests.browser.tab import PHONE
from tests.support.client import gather
from tests.support.towers import solution

# A reaction shows only for a moment, so the page keeps a list of them and of where they were.
RECORD_CHEERS = """
    window.cheered = [];
    new MutationObserver((changes) => {
      for (const { target, addedNodes } of changes)
        for (const node of addedNodes)
          if (node.className === "cheer") cheered.push([target.id, node.textContent]);
    }).observe(document, { childList: true, subtree: true });
"""


def cheered(tab, count):
    tab.page.wait_for_function("count => cheered.length >= count", arg=count)
    return tab.page.evaluate("cheered")


def react(sender, emoji):
    sender.send("react", emoji=emoji)
    sender.expect("reaction", emoji=emoji)


def test_in_a_lobby_everyone_sees_them_unless_they_have_muted_them(server, visit):
    (host,) = gather([server.player("<b>Ada</b>")])
    link = f"{server.url}/r/{host.state['code']}"
    tab, screen = visit(link, PHONE, RECORD_CHEERS), visit(f"{link}?watch=1", PHONE, RECORD_CHEERS)
    for each in tab, screen:
        each.expect_view("lobby")
    react(host, "🔥")
    assert cheered(tab, 1) == [["cheers", "🔥<b>Ada</b>"]]
    assert cheered(screen, 1) == [["bar-cheers", "🔥<b>Ada</b>"]]
    expect(screen.page.get_by_role("button", name="Applaud")).to_have_count(0)
    expect(screen.page.get_by_role("button", name="Mute reactions")).to_be_visible()

    tab.page.get_by_role("button", name="Mute reactions").tap()
    tab.page.reload()
    tab.expect_view("lobby")
    react(host, "🐢")
    tab.page.get_by_role("button", name="Applaud").tap()
    assert host.expect("reaction")["emoji"] == "👏"
    assert [text[0] for _, text in cheered(tab, 1)] == ["👏"]


def test_in_a_hosts_lobby_they_take_no_line_until_they_are_asked_for(server, visit):
    host = server.player()
    tab = visit_as(visit, host, f"/r/{(code := host.new_room())}", PHONE)
    guest = server.player().join(code)
    applaud = tab.page.get_by_role("button", name="Applaud")
    expect(tab("#open-reactions")).to_be_visible()
    expect(applaud).to_have_count(0)
    tab("#open-reactions").tap()
    applaud.tap()
    guest.expect("reaction", player=host.id)


def test_a_racer_sees_none_until_they_have_finished(server, visit):
    ada, ben = gather([server.player("Ada"), server.player("Ben")])
    link = f"{server.url}/r/{ada.state['code']}"
    tab = visit(link, PHONE, RECORD_CHEERS)
    screen = visit(f"{link}?watch=1", init_script=RECORD_CHEERS)
    tab.expect_view("lobby")
    ada.send("start")
    ada.phase("running")
    tab.await_go()
    screen.expect_view("watch")
    ada.solve()
    react(ada, "🎉")
    assert cheered(screen, 1) == [["bar-cheers", "🎉Ada"]]
    expect(tab.page.get_by_role("button", name="Applaud")).to_have_count(0)

    tab.tap_in(solution(3))
    tab.page.get_by_role("button", name="Phew").tap()
    assert ben.expect("reaction", emoji="😅")
    assert [(place, text[0]) for place, text in cheered(tab, 1)] == [("done-cheers", "😅")]


def test_too_many_rest_the_buttons_and_scold_nobody(server, visit):
    tab, host = race_against_host(server, visit)
    host.send("end")
    tab.expect_view("results")
    applaud = tab.page.get_by_role("button", name="Applaud")
    applaud.evaluate("button => Array.from({ length: 12 }, () => button.click())")
    expect(applaud).to_be_disabled()
    expect(tab(".toast")).to_have_count(0)

"""Phones suspend a page as soon as another app is in front."""

import contextlib

from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.support.client import gather
from tests.support.records import bring_forward

PHONE_FEATURES = """
    window.asked = [];
    navigator.share = async (what) => asked.push(what);
    if (navigator.wakeLock) navigator.wakeLock.request = async (kind) => asked.push(kind);
"""


@contextlib.contextmanager
def in_another_app(tab, proxy):
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    proxy.cut()
    yield
    proxy.mend()
    devtools.send("Page.setWebLifecycleState", {"state": "active"})


def test_a_host_who_goes_to_send_the_link_has_the_room_back_on_return(server, proxy, visit):
    host = visit(proxy.url, PHONE)
    host.rename("Ada")
    code = host.make_room().rpartition("/")[2]
    with in_another_app(host, proxy):
        friend = visit(f"{server.url}/r/{code}")
        expect(friend("#waiting")).to_contain_text("The host is away")
        bring_forward(server, code, "host_until")
        expect(friend("#news")).to_have_text("Ada is away, so you are standing in as host.")
        expect(friend("#start")).to_be_visible()
    expect(friend("#news")).to_have_text("Ada is back, and host again.")
    expect(friend("#start")).to_be_hidden()

    host.page.get_by_role("button", name="Make host").tap()
    expect(friend("#news")).to_have_text("You are now the host.")
    expect(host("#start")).to_be_hidden()


def test_a_room_keeps_the_screen_awake_and_shares_its_link(server, visit):
    tab = visit(server.url, PHONE, init_script=PHONE_FEATURES)
    link = tab.make_room()
    assert tab.page.evaluate("asked.splice(0)") == ["screen"]
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert tab.page.evaluate("asked.splice(0)") == ["screen"]
    tab("#share-link").tap()
    assert {"url": link} in tab.page.evaluate("asked")


def test_a_vote_waits_for_a_friend_who_is_away_and_can_be_taken_back(server, visit):
    (host,) = gather([ada := server.player()])
    tab = visit(f"{server.url}/r/{host.state['code']}", PHONE)
    tab.expect_view("lobby")
    expect(tab("#share-link")).to_be_hidden()
    host.send("start")
    host.send("end")
    tab("#rematch").tap()
    expect(tab("#waiting")).to_contain_text("1 of 2 ready.")
    host.close()
    expect(tab("#waiting")).to_contain_text("1 of 2 ready, 1 away.")
    tab("#withdraw").click()
    expect(tab("#waiting")).to_contain_text("0 of 2 ready")
    back = ada.join(host.state["code"])
    back.send("ready")
    expect(tab("#waiting")).to_contain_text("1 of 2 ready.")
    tab.expect_view("results")

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tab import DESKTOP, PHONE
from tests.support.client import gather, start_race
from tests.support.towers import solution

NAMES = ["<img src=x onerror=alert(1)>"[:24], "<b>Bo</b>", "ليلى", "さくら", "🦊👩‍🚀", "Sam", "Sam"]
FITS_THE_SCREEN = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth <= innerWidth && scrollHeight <= innerHeight;
}"""


def test_names_in_any_script_stay_text_and_twins_differ(server, visit):
    players = [server.player(name) for name in NAMES]
    host, *_ = gather(players)
    screen = visit(f"{server.url}/r/{host.state['code']}?watch=1")
    for view, command in ("#players", "start"), ("#grid", "end"), ("#results-rows", "sync"):
        expect(screen(f"{view} bdi")).to_have_text(NAMES)
        expect(screen(f"{view} .player small")).to_have_text([f"#{p.id[:4]}" for p in players[-2:]])
        host.send(command)


def test_equal_results_are_in_the_same_order_on_every_page(own_server, visit):
    server = own_server()
    ada, ben = start_race([server.player("Ada"), server.player("Ben")])
    for socket in ben, ada:
        assert socket.solve(ms_per_move=15_000)["time_ms"] == 105_000
    tab = visit(f"{server.url}/r/{ada.state['code']}?watch=1")
    expect(tab("#results-rows bdi")).to_have_text(["Ben", "Ada"])
    for order in "moves", "time":
        tab.page.goto(f"{server.url}/leaderboards?order={order}")
        expect(tab("#ranking bdi")).to_have_text(["Ben", "Ada"])


def test_the_daily_reset_is_shown_in_local_time(server, visit):
    tab = visit(f"{server.url}/leaderboards?period=day", timezone_id="Asia/Kolkata", locale="en-GB")
    expect(tab("main time")).to_have_text(re.compile("5:30"))


def test_the_big_screen_shows_the_invite_then_every_board_and_the_standings(server, visit):
    host, *guests = gather([server.player(f"Pupil {number}") for number in range(50)], "classic-4")
    screen = visit(f"{server.url}/r/{host.state['code']}?watch=1")
    expect(screen(".code")).to_have_text(host.state["code"])
    expect(screen(".qr")).to_be_in_viewport(ratio=1)
    expect(screen("#player-count")).to_have_text("50 players")
    expect(screen("#players li").last).to_be_in_viewport()
    host.send("start")
    for count, socket in enumerate(guests[:3], 1):
        socket.phase("running")
        socket.play(solution(4)[:count])
    expect(screen("#grid .racer")).to_have_count(50)
    expect(screen("#grid .mini").nth(3)).to_have_attribute("data-position", "CCAA")
    leaders = screen("#leaders .racer:nth-child(-n + 3) bdi")
    expect(leaders).to_have_text(["Pupil 3", "Pupil 2", "Pupil 1"])
    assert screen.page.evaluate(FITS_THE_SCREEN)


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.animated
def test_a_racer_among_many_sees_the_leaders_and_their_neighbours(server, visit, device):
    sockets = gather([server.player(f"P{number}") for number in range(10)], "classic-5")
    tab = visit(f"{server.url}/r/{sockets[0].state['code']}", device)
    tab.expect_view("lobby")
    sockets[0].send("start")
    for number, socket in enumerate(sockets):
        socket.phase("running")
        socket.play(solution(5)[: 20 - 2 * number])
    tab.await_go()
    tab.key_in(solution(5)[:5])
    expect(tab("#rivals bdi")).to_have_text(["P0", "P1", "P2", "P7", "You", "P8"])
    expect(tab("#board")).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate(FITS_THE_SCREEN)

    sockets[8].play(solution(5)[4:7], first_seq=5)
    expect(tab("#rivals bdi")).to_have_text(["P0", "P1", "P2", "P7", "You", "P9"])
    sockets[9].play(solution(5)[2:8], first_seq=3)
    expect(tab("#rivals bdi")).to_have_text(["P0", "P1", "P2", "P8", "P7", "You"])
    expect(tab("#rivals .mine bdi")).to_have_text("You")
    expect(tab("#rivals .mine .mini")).to_have_attribute("data-position", "ABCAA")

"""A whole evening, and looking back on it."""

import csv
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.rival import finish_race, visit_as
from tests.browser.tab import PHONE
from tests.support.client import gather
from tests.support.towers import solution

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


def disks_on_board(phone):
    return len(phone("#board").get_attribute("data-position"))


def test_a_series_with_an_automatic_handicap_on_two_phones_and_a_big_screen(own_server, visit):
    server = own_server()
    teacher = server.player("Teacher")
    path = f"/r/{teacher.new_room('classic-4')}"
    screen = visit_as(visit, teacher, f"{path}?watch=1", PROJECTOR)
    screen("#run-here").click()
    ada, ben = phones = [visit_as(visit, server.player(n), path, PHONE) for n in ("Ada", "Ben")]
    screen("#open-roster").click()
    screen("#settings-summary").click()
    screen("#races").get_by_label("3").click()
    screen.page.get_by_label("Automatic").click()
    screen.page.keyboard.press("Escape")
    for phone in phones:
        expect(phone("#own-size")).to_be_visible()

    def await_race(number):
        for phone in phones:
            phone.await_go()
        screen.expect_view("watch")
        expect(screen("#room-series")).to_have_text(f"Race {number} of 3")
        expect(screen("#leaders .racer")).to_have_count(2)

    def expect_points(*rows):
        for tab in screen, *phones:
            expect(tab("#series-rows .who")).to_have_text([name for name, _ in rows])
            expect(tab("#series-rows .points")).to_have_text([f"{points}" for _, points in rows])

    # Ada finishes. Ben gets nowhere, which counts as the slowest of paces.
    screen.page.get_by_role("button", name="Start race 1 of 3").click()
    await_race(1)
    ben.tap_in(["AC"])
    ada.tap_in(solution(4))
    expect(ada("#done-heading")).to_have_text("You finished 1st")
    ben("#resign").tap()
    expect_points(("Ada", 2), ("Ben", 0))
    expect(ben("#size-news")).to_contain_text("You move to 3 disks. Ada moves up to")

    for phone in phones:
        phone.page.get_by_role("button", name="Ready").tap()
    expect(ben("#waiting")).to_contain_text("2 of 2 ready. The host will start it.")
    # The rule has measured Ada. Ben, who did not finish, may know better than it does.
    expect(ada("#own-size")).to_be_hidden()
    expect(ben("#own-size")).to_be_visible()
    screen.page.get_by_role("button", name="Start race 2 of 3").click()
    await_race(2)
    adas_disks = disks_on_board(ada)
    assert adas_disks > 4
    expect(screen("#leaders .size")).to_have_text([f"{adas_disks} disks", "3 disks"])
    ben.tap_in(solution(3)[:3])
    server.kill()
    ben.tap_in(solution(3)[3:])
    ada.key_in(solution(adas_disks)[:5], delay=0)
    server.start()
    expect(ben("#done-heading")).to_have_text("You finished 1st")
    ada.key_in(solution(adas_disks)[5:], delay=0)
    expect_points(("Ada", 3), ("Ben", 2))

    screen.page.get_by_role("button", name="Start race 3 of 3").click()
    await_race(3)
    ben.key_in(solution(disks_on_board(ben)), delay=0)
    expect(ben("#done-heading")).to_have_text("You finished 1st")
    ada.key_in(solution(disks_on_board(ada)), delay=0)
    # Level on points, Ben has more wins.
    expect_points(("Ben", 4), ("Ada", 4))
    for tab in screen, *phones:
        expect(tab("#podium-steps .player")).to_have_text(["Ben", "Ada"])
        expect(tab("#podium")).to_be_visible()

    screen.page.get_by_role("button", name="New series").click()
    await_race(1)
    assert "Traceback" not in server.log


def test_earlier_races_stay_in_reach_and_the_host_downloads_them(server, visit):
    players = [server.player("=Ada"), server.player("Ben")]
    ada, ben = gather(players)
    for number in range(1, 12):
        ada.send("start")
        ada.state_where(lambda state: state["phase"] in ("countdown", "running"))
        if number == 1:
            finish_race({ben: 500, ada: 1_000})
        else:
            ada.send("end")
            ada.phase("finished")
    host, guest = (visit_as(visit, each, f"/r/{ada.state['code']}", PHONE) for each in players)

    guest("#open-history").tap()
    expect(guest("#history summary b")).to_have_count(10)
    expect(guest("#history-csv")).to_be_hidden()
    guest("#history-more").tap()
    first = guest("#history details").last
    expect(first.locator("summary b")).to_have_text("Ben won")
    first.locator("summary").tap()
    expect(first.locator("tbody .who")).to_have_text(["Ben", "=Ada"])
    with guest.page.context.expect_page() as review:
        first.get_by_role("link", name="3.50 s").tap()
    expect(review.value.locator("h1")).to_contain_text("Ben")

    host("#open-history").tap()
    with host.page.expect_download() as download:
        host("#history-csv").tap()
    rows = list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["seconds"]) for row in rows[:2]] == [("Ben", "3.5"), ("'=Ada", "7.0")]

    ada.send("start")
    host.await_go()
    expect(host("#history")).to_be_hidden()

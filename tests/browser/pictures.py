"""Redraws the manual's screenshots, the link preview and the PNG icon from the running game."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import CHROMIUM_NAMES, STAY_OFFLINE
from tests.browser.tab import DESKTOP, PHONE, Tab
from tests.support.programs import ROOT, require
from tests.support.server import Server
from tests.support.towers import solution

IMAGES = ROOT / "docs" / "images"
STILL = {"reduced_motion": "reduce"}


def race_and_review(server, browser):
    tab = Tab(browser.new_context(**DESKTOP, **STILL), f"{server.url}/?mode=classic-6")
    tab.make_room()
    for level in ("Steady", "Quick", "Expert"):
        tab("#level").select_option(label=level)
        tab("#add-computer").click()
    tab("#start").click()
    tab.await_go()
    moves = solution(6)
    moves[12:12] = [moves[11][::-1], moves[11]]
    tab.key_in([*moves[:24], moves[24][0]], delay=170)
    tab.page.screenshot(path=IMAGES / "race.png")
    tab.page.set_viewport_size({"width": 1200, "height": 630})
    tab.page.screenshot(path=ROOT / "static" / "preview.png")
    tab.page.set_viewport_size(DESKTOP["viewport"])

    tab.key_in([moves[24][1], *moves[25:]], delay=170)
    tab.expect_view("results")
    tab.page.goto(server.url + tab("#results-review").get_attribute("href"))
    tab("#first-mistake").click()
    tab.page.screenshot(path=IMAGES / "review.png")


def phone(server, browser):
    context = browser.new_context(**PHONE, **STILL, color_scheme="dark")
    tab = Tab(context, f"{server.url}/?mode=scramble-5")
    tab("#reveal").click()
    tab.key_in(tab.shortest_solution()[:3], delay=300)
    expect(tab("#moves")).to_have_text("3")
    tab.page.screenshot(path=IMAGES / "phone.png")


def icon(browser):
    page = browser.new_page(viewport={"width": 180, "height": 180})
    drawing = (ROOT / "static" / "icon.svg").read_text()
    page.set_content(f'<body style="margin: 24px; background: #f7f4ee">{drawing}')
    page.screenshot(path=ROOT / "static" / "icon.png")


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = require(*CHROMIUM_NAMES)
        browser = playwright.chromium.launch(executable_path=chromium, args=STAY_OFFLINE)
        server = Server(Path(folder)).start()
        try:
            race_and_review(server, browser)
            phone(server, browser)
            icon(browser)
        finally:
            server.close()


if __name__ == "__main__":
    main()

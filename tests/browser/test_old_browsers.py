"""Chromium, made to lack what older browsers lack."""

import re

from playwright.sync_api import expect

from tests.support.client import start_solo
from tests.support.programs import ROOT
from tests.support.towers import solution

# Safari 15.4 has none of these, and starts sound only while it is handling a gesture.
LIKE_SAFARI_15 = """
    delete AbortSignal.timeout;
    delete Navigator.prototype.userActivation;
    delete HTMLFormElement.prototype.requestSubmit;

    window.notes = 0;
    const inGesture = () => ["click", "keydown", "keyup", "touchend"].includes(window.event?.type);
    window.AudioContext = class extends AudioContext {
        state = inGesture() ? "running" : "suspended";
        constructor() { super(); window.audio = this; }
        async resume() { if (inGesture()) this.state = "running"; }
    };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
        if (this.context.state === "running") notes++;
        start.call(this, when);
    };
"""
WITHOUT_HAS = """
    const { supports } = CSS;
    CSS.supports = (...query) => !query[0].includes(":has") && supports(...query);
"""


def test_safari_15_plays_with_sound_follows_a_leaderboard_and_verifies(server, visit):
    tab = visit(server.url, init_script=LIKE_SAFARI_15, has_touch=True)
    expect(tab("#too-old")).to_be_hidden()
    tab.tap_in(["A"])
    tab.page.wait_for_function("() => notes === 1")
    tab.page.evaluate("audio.state = 'interrupted'")
    tab.tap_in(["C"])
    tab.page.wait_for_function("() => notes === 2")
    tab.key_in(solution(3)[1:])
    expect(tab("#finish-rank")).to_contain_text("of")

    tab.page.goto(f"{server.url}/leaderboards?mode=adjacent-3&order=time")
    start_solo(server.player("Newcomer"), "adjacent-3").solve(ms_per_move=70)
    expect(tab("#ranking")).to_contain_text("Newcomer")

    tab.page.goto(f"{server.url}/verify")
    tab("[data-example]").first.click()
    expect(tab("#verdict")).to_have_text("Optimal")


def test_an_older_browser_is_told_what_it_needs_though_it_runs_no_module(server, visit):
    tab = visit("about:blank", init_script=WITHOUT_HAS)
    tab.page.route("**/js/pages/*", lambda route: route.abort())
    tab.page.goto(server.url)
    expect(tab("#too-old")).to_be_in_viewport()

    oldest = re.findall(r"(\w+) >= ([\d.]+)", (ROOT / ".browserslistrc").read_text())
    assert oldest
    for text in (tab("#too-old").inner_text(), (ROOT / "README.md").read_text()):
        for name, version in oldest:
            assert re.search(rf"{name}( or \w+)? {version}\b", text)

"""How the game feels in Chromium: delay to the screen, lost input, smoothness and weight."""

import asyncio
import shutil
from collections.abc import AsyncIterator

import psutil
from playwright.async_api import Browser, Page, async_playwright

from bench import contenders
from bench.load import ENDLESS, MOVES_PER_SECOND, play
from bench.processes import pin, unpin
from bench.report import Options, Row, figure
from bench.sites import HanoiRace

RACERS = 30
INPUTS_PER_SECOND = 20
STAY_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# For each key: whether the board had changed by the next frame, and how long that frame took.
WATCH = """() => {
    const board = document.getElementById("board");
    window.seen = { delays: [], late: 0, frames: 0, shift: 0, began: performance.now() };
    // Not a name that an element's id could have, as those are the window's too.
    if (window.$counting) return;
    window.$counting = true;
    addEventListener("keydown", ({ timeStamp }) => {
        const before = board.innerHTML;
        requestAnimationFrame(() => {
            seen.late += board.innerHTML === before;
            setTimeout(() => seen.delays.push(performance.now() - timeStamp));
        });
    }, { capture: true });
    new PerformanceObserver((list) => {
        for (const { value } of list.getEntries()) seen.shift += value;
    }).observe({ type: "layout-shift" });
    const count = () => { seen.frames++; requestAnimationFrame(count); };
    requestAnimationFrame(count);
}"""
SEEN = "() => ({ ...seen, fps: 1000 * seen.frames / (performance.now() - seen.began) })"
BYTES = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


async def browser(options: Options) -> AsyncIterator[Row]:
    path = shutil.which("chromium") or shutil.which("google-chrome")
    unpin(psutil.Process())
    async with contenders.ours() as site, async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=path, args=STAY_OFFLINE)
        for measure in (solo, crowded_room):
            async for row in measure(site, chromium, options):
                yield row
    pin(psutil.Process(), core=-1)


async def solo(site: HanoiRace, chromium: Browser, options: Options) -> AsyncIterator[Row]:
    page = await open_page(site, chromium, "/?mode=classic-10")
    yield Row("The home page, uncached", figure([await page.evaluate(BYTES) / 1000], "kB"))
    await page.evaluate(WATCH)
    moves = await press_keys(page, options.rounds * options.seconds, INPUTS_PER_SECOND)
    seen = await page.evaluate(SEEN)
    lost = moves - int(await page.inner_text("#moves"))
    yield Row(f"Moves lost at {INPUTS_PER_SECOND} keys a second", f"{lost} of {moves}")
    yield Row("Keys not shown by the next frame", f"{seen['late']} of {2 * moves}")
    yield Row("From a key to the end of that frame's work", figure(seen["delays"], "ms"))
    yield Row("Layout shift in solo play", f"{seen['shift']:.4f}")


async def crowded_room(site: HanoiRace, chromium: Browser, options: Options) -> AsyncIterator[Row]:
    room = await site.gather(await site.new_players(RACERS - 1))
    address = f"/r/{room[0].state['code']}"
    racer = await open_page(site, chromium, address)
    await racer.wait_for_selector("[data-view=lobby]")
    await site.start(room)
    for view in ("a racer's screen", "the big screen"):
        racing = view == "a racer's screen"
        page = racer if racing else await open_page(site, chromium, f"{address}?watch=1")
        await page.wait_for_selector(".racer")
        rounds = []
        for _ in range(options.rounds):
            await page.evaluate(WATCH)
            rivals = play(room, ENDLESS, round(options.seconds * MOVES_PER_SECOND))
            own = press_keys(page, options.seconds * racing, 2 * MOVES_PER_SECOND)
            await asyncio.gather(rivals, own)
            rounds.append(await page.evaluate(SEEN))
        if not all(each["frames"] for each in rounds):
            raise RuntimeError(f"No frame was counted on {view}")
        rate = figure((each["fps"] for each in rounds), "a second")
        yield Row(f"Frames with {RACERS} racers, on {view}", rate)
        await page.close()


async def open_page(site: HanoiRace, chromium: Browser, address: str) -> Page:
    page = await chromium.new_page(viewport={"width": 1280, "height": 800})
    await page.goto(f"http://127.0.0.1:{site.servers[0].port}{address}")
    return page


async def press_keys(page: Page, seconds: float, per_second: float) -> int:
    """Take the smallest disk round in whole laps. Returns the number of moves."""
    keys = "122331" * round(seconds * per_second / 6)
    loop = asyncio.get_running_loop()
    began = loop.time()
    for number, key in enumerate(keys, 1):
        await page.keyboard.press(key)
        await asyncio.sleep(began + number / per_second - loop.time())
    return len(keys) // 2

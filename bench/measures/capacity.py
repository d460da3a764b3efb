"""The most racers that a server holds while rivals see 99% of moves within 100 ms."""

from collections.abc import AsyncIterator, Sequence
from functools import partial
from statistics import median

from bench import contenders
from bench.load import MOVES_PER_SECOND, measure_window
from bench.report import Options, Row, figure, note, ratio
from bench.sites import Room

LIMIT_MS = 100
# In multiples of --racers. Both climb by about a quarter, so neither is rounded down further.
OUR_STEPS = (0.4, 0.5, 0.64, 0.8, 1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.4)
TEXTBOOK_STEPS = (0.04, 0.05, 0.064, 0.08, 0.1, 0.125, 0.16, 0.2, 0.25, 0.32, 0.4, 0.5, 0.64)


async def capacity(options: Options) -> AsyncIterator[Row]:
    mine, beyond = await climb(contenders.ours, OUR_STEPS, options)
    theirs, their_beyond = await climb(contenders.textbook, TEXTBOOK_STEPS, options)
    held = f"held at p99 < {LIMIT_MS} ms"
    yield Row(f"Racers {held}", f"{mine:,} ({beyond})", must="500", aim="1,000")
    yield Row(
        f"Moves a second {held}",
        f"{mine * MOVES_PER_SECOND:,}",
        f"the textbook design: {theirs * MOVES_PER_SECOND:,} ({their_beyond})",
        ratio([mine], [theirs]),
        "≥ 8×",
        "≥ 16×",
    )
    for version in options.against:
        theirs, their_beyond = await climb(partial(contenders.ours, version), OUR_STEPS, options)
        compared = f"{version.name}: {theirs:,} ({their_beyond})"
        yield Row(f"Racers {held}", f"{mine:,}", compared, ratio([mine], [theirs]))


async def climb(
    contender: contenders.Contender, steps: Sequence[float], options: Options
) -> tuple[int, str]:
    """Add racers until the median round is too slow. Returns the last step held, and why."""
    held = 0
    rooms: list[Room] = []
    async with contender() as site:
        for racers in sorted({4 * max(1, round(step * options.racers / 4)) for step in steps}):
            rooms += await site.racing_rooms(racers - held, 4)
            delays_ms = []
            for _ in range(options.rounds):
                window = await measure_window(site, rooms, options.seconds)
                if window.fault:
                    return held, f"at {racers:,} racers {window.fault}"
                delays_ms.append(window.p99_ms)
            note(f"  {site.name}, {racers:,} racers: p99 {figure(delays_ms, 'ms')}")
            if median(delays_ms) >= LIMIT_MS:
                return held, f"{racers:,} racers: {median(delays_ms):,.0f} ms"
            held = racers
    return held, "the highest step"

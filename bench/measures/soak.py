"""Long races, short races and page views together, to see whether anything piles up."""

import asyncio
import time
from collections.abc import AsyncIterator
from statistics import median

from bench import contenders
from bench.load import measure_window
from bench.measures.races import ShortRaces, new_groups
from bench.report import Options, Row, figure, note

# About as long as a round of short races.
LAP_S = 15


async def soak(options: Options) -> AsyncIterator[Row]:
    mib: list[float] = []
    files: list[float] = []
    p99s_ms: list[float] = []
    async with contenders.ours() as site:
        rooms = await site.racing_rooms(options.racers // 2, 4)
        groups, process = await new_groups(site, options.racers // 10), site.servers[0].process
        ends_at = time.monotonic() + options.soak_seconds
        while time.monotonic() < ends_at or not mib:
            window, _ = await asyncio.gather(
                measure_window(site, rooms, min(LAP_S, options.soak_seconds)),
                ShortRaces(site, groups).run(),
            )
            p99s_ms.append(window.checked(site).p99_ms)
            mib.append(process.memory_info().rss / 2**20)
            files.append(process.num_fds())
            note(f"  {mib[-1]:.1f} MiB, {files[-1]} open files")
    load = f"{4 * len(rooms)} racers, and {4 * len(groups)} players coming and going"
    yield Row(f"Soak of {options.soak_seconds:.0f} s, {load}: p99", figure(p99s_ms, "ms"))
    yield Row("Soak: memory in each quarter", f"{by_quarter(mib)} MiB", must="flat")
    yield Row("Soak: open files in each quarter", by_quarter(files), must="flat")


def by_quarter(samples: list[float]) -> str:
    """
    >>> by_quarter([1, 3, 5, 5, 6, 8, 9, 9]), by_quarter([7])
    ('2, 5, 7, 9', '7')
    """
    quarters = (samples[len(samples) * n // 4 : len(samples) * (n + 1) // 4] for n in range(4))
    return ", ".join(f"{median(each):.0f}" for each in quarters if each)

"""What an idle socket adds to a server's resident memory."""

from collections.abc import AsyncIterator
from functools import partial

from bench import contenders
from bench.report import Options, Row, figure, ratio
from bench.sites import few_at_once

# Sockets opened first, so that what a process needs only once is not counted.
WARM_UP = 40


async def memory(options: Options) -> AsyncIterator[Row]:
    mine, floor = [], []
    for _ in range(options.rounds):
        mine.append(await kib_per_socket(contenders.ours, options.racers))
        floor.append(await kib_per_socket(contenders.relay, options.racers))
    yield Row(
        f"Memory per idle socket, {options.racers} in rooms of 4",
        figure(mine, "KiB"),
        f"the bare relay: {figure(floor, 'KiB')}",
        ratio(mine, floor),
        "≤ 2×",
        "≤ 1.25×",
    )


async def kib_per_socket(contender: contenders.Contender, sockets: int) -> float:
    """On a new process, because an old one would fill memory that it had freed."""
    async with contender() as site:
        # The server keeps nothing per player, so the same four can sit in every room.
        gather = partial(site.gather, await site.new_players(4))
        process = site.servers[0].process
        await few_at_once([gather] * (WARM_UP // 4))
        before = process.memory_info().rss
        rooms = await few_at_once([gather] * (sockets // 4))
        return (process.memory_info().rss - before) / 1024 / (4 * len(rooms))

"""What an idle socket adds to a server's resident memory."""

from collections.abc import AsyncIterator
from functools import partial

from bench import contenders
from bench.report import Options, Row, comparison
from bench.sites import few_at_once

# Sockets opened first, so that what a process needs only once is not counted.
WARM_UP = 40


async def memory(options: Options) -> AsyncIterator[Row]:
    in_turn: list[contenders.Contender] = [contenders.ours, contenders.relay]
    in_turn += contenders.ours_at(options.against)
    rounds = [
        [await kib_per_socket(contender, options.racers) for contender in in_turn]
        for _ in range(options.rounds)
    ]
    mine, floor, *earlier = zip(*rounds, strict=True)
    measure = f"Memory per idle socket, {options.racers} in rooms of 4"
    yield comparison(measure, "KiB", mine, "the bare relay", floor, "≤ 2×", "≤ 1.25×")
    for version, theirs in zip(options.against, earlier, strict=True):
        yield comparison(measure, "KiB", mine, version.name, theirs)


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

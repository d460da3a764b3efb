"""A leaderboard page for a reader who is last on it, which is the most that a rank can cost."""

import contextlib
import time
from collections.abc import AsyncIterator
from statistics import median

from bench import contenders
from bench.measures.races import MODE, SOLUTION
from bench.report import Options, Row, figure, note, ratio
from bench.seeding import RESULTS_EACH, seed
from bench.sites import HanoiRace

API = f"/api/v1/leaderboards/{MODE}"
PATHS = {"page": f"/leaderboards?mode={MODE}", "JSON": API}
REQUESTS_PER_ROUND = 25
# Nine moves that lead nowhere, so that every seeded result is better.
WANDERING = ("AB", "BC", "CA") * 3


async def leaderboard(options: Options) -> AsyncIterator[Row]:
    async with contextlib.AsyncExitStack() as stack:
        readers = {}
        for players in (options.players, options.players // 10):
            site = await stack.enter_async_context(contenders.ours())
            readers[site] = await last_of(site, players)
        for kind, path in PATHS.items():
            rounds = [
                [await median_ms(site, reader, path) for site, reader in readers.items()]
                for _ in range(options.rounds)
            ]
            large, small = zip(*rounds, strict=True)
            size = f"{options.players * RESULTS_EACH:,} results of {options.players:,} players"
            yield Row(
                f"Leaderboard {kind} with my rank, {size}",
                figure(large, "ms"),
                f"a tenth of that: {figure(small, 'ms')}",
                ratio(large, small),
                "≤ 2×, or < 20 ms",
                "< 5 ms",
            )


async def last_of(site: HanoiRace, players: int) -> str:
    """A player who has one poor result, on a board with this many others."""
    (reader,) = await site.new_players(1)
    (racer,) = room = await site.gather([reader], MODE)
    await site.start(room)
    for seq, move in enumerate(WANDERING + SOLUTION, 1):
        racer.send(type="move", attempt=racer.attempt, seq=seq, move=move, t=seq * 10_000)
    await racer.until(lambda state: state["phase"] == "finished")
    racer.close()
    note(f"  storing {players * RESULTS_EACH:,} results; the server will find its database locked")
    seed(site.servers[0].folder / "hanoi.sqlite3", players)
    board = (await site.request(reader, "GET", API)).json()
    if (board["me"]["rank"], board["total"]) != (players + 1, players + 1):
        raise SystemExit(f"The reader should be last of {players + 1}, but: {board['me']}")
    return reader


async def median_ms(site: HanoiRace, reader: str, path: str) -> float:
    times_ms = []
    for _ in range(REQUESTS_PER_ROUND):
        began = time.perf_counter()
        await site.request(reader, "GET", path)
        times_ms.append(1000 * (time.perf_counter() - began))
    return median(times_ms)

"""A leaderboard page for a reader who is last on it, which is the most that a rank can cost."""

import contextlib
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median

from bench import contenders
from bench.measures.races import MODE, SOLUTION
from bench.processes import environment_for
from bench.report import Options, Row, comparison, note
from bench.seeding import RESULTS_EACH
from bench.sites import HanoiRace
from bench.versions import CHECKOUT, Version

API = f"/api/v1/leaderboards/{MODE}"
PATHS = {"page": f"/leaderboards?mode={MODE}", "JSON": API}
REQUESTS_PER_ROUND = 25
# Nine moves that lead nowhere, so that every seeded result is better.
WANDERING = ("AB", "BC", "CA") * 3


async def leaderboard(options: Options) -> AsyncIterator[Row]:
    boards = [(CHECKOUT, options.players), (CHECKOUT, options.players // 10)]
    boards += [(version, options.players) for version in options.against]
    async with contextlib.AsyncExitStack() as stack:
        readers = {}
        for version, players in boards:
            site = await stack.enter_async_context(contenders.ours(version))
            readers[site] = await last_of(site, version, players)
        for kind, path in PATHS.items():
            rounds = [
                [await median_ms(site, reader, path) for site, reader in readers.items()]
                for _ in range(options.rounds)
            ]
            large, small, *earlier = zip(*rounds, strict=True)
            size = f"{options.players * RESULTS_EACH:,} results of {options.players:,} players"
            measure = f"Leaderboard {kind} with my rank, {size}"
            targets = "≤ 2×, or < 20 ms", "< 5 ms"
            yield comparison(measure, "ms", large, "a tenth of that", small, *targets)
            for version, theirs in zip(options.against, earlier, strict=True):
                yield comparison(measure, "ms", large, version.name, theirs)


async def last_of(site: HanoiRace, version: Version, players: int) -> str:
    """A player who has one poor result, on a board with this many others."""
    (reader,) = await site.new_players(1)
    (racer,) = room = await site.gather([reader], MODE)
    await site.start(room)
    for seq, move in enumerate(WANDERING + SOLUTION, 1):
        racer.send(type="move", attempt=racer.attempt, seq=seq, move=move, t=seq * 10_000)
    await racer.until(lambda state: state["phase"] == "finished")
    racer.close()
    note(f"  storing {players * RESULTS_EACH:,} results; the server will find its database locked")
    seed(version, site.servers[0].folder, players)
    board = (await site.request(reader, "GET", API)).json()
    if (board["me"]["rank"], board["total"]) != (players + 1, players + 1):
        raise SystemExit(f"The reader should be last of {players + 1}, but: {board['me']}")
    return reader


def seed(version: Version, data: Path, players: int) -> None:
    """With the version's own seeding, because only that knows its tables."""
    call = f"seed(Path('hanoi.sqlite3'), {players})"
    program = f"from pathlib import Path; from bench.seeding import seed; {call}"
    environment = environment_for(data, {"PYTHONPATH": str(version.folder)})
    subprocess.run([sys.executable, "-c", program], cwd=data, env=environment, check=True)


async def median_ms(site: HanoiRace, reader: str, path: str) -> float:
    times_ms = []
    for _ in range(REQUESTS_PER_ROUND):
        began = time.perf_counter()
        await site.request(reader, "GET", path)
        times_ms.append(1000 * (time.perf_counter() - began))
    return median(times_ms)

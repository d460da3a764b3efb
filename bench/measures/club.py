"""A large club's page on a large site, against the public leaderboard with its reader last."""

import time
from collections.abc import AsyncIterator

from bench import contenders
from bench.measures.leaderboard import PATHS, last_of, median_ms
from bench.measures.races import MODE
from bench.report import Options, Row, comparison, figure
from bench.seeding import CLUB_DAYS, DAY_MS, RESULTS_EACH, seed_club
from bench.versions import CHECKOUT

PLAYERS_FOR_EACH_MEMBER = 50
CHALLENGES = 5


async def club(options: Options) -> AsyncIterator[Row]:
    members = max(2, options.players // PLAYERS_FOR_EACH_MEMBER)
    async with contenders.ours() as site:
        reader = await last_of(site, CHECKOUT, options.players)
        made = await site.request(reader, "POST", "/api/v1/clubs", {"name": "A school"})
        code = made.json()["code"]
        api, page = f"/api/v1/clubs/{code}", f"/c/{code}?mode={MODE}"
        challenge = {"mode": MODE, "ends_at": int(1000 * time.time()) + DAY_MS}
        for _ in range(CHALLENGES):
            await site.request(reader, "POST", f"{api}/challenges", challenge)
        seed_club(site.servers[0].folder / "hanoi.sqlite3", members - 1, PLAYERS_FOR_EACH_MEMBER)

        began = time.perf_counter()
        first = await site.request(reader, "GET", page)
        first_ms = 1000 * (time.perf_counter() - began)
        board = (await site.request(reader, "GET", f"{api}/leaderboards/{MODE}")).json()
        shows_all = "Past winners" in first.text and first.text.count(">Done<") == CHALLENGES
        if not shows_all or (board["me"]["rank"], board["total"]) != (members, members):
            raise SystemExit("The club's page lacks some of what was stored for it.")

        size = f"a club of {members:,} among {options.players * RESULTS_EACH:,} results"
        for kind, path in {"page": page, "JSON": f"{api}/leaderboards/{MODE}"}.items():
            rounds = [
                [await median_ms(site, reader, each) for each in (path, PATHS[kind])]
                for _ in range(options.rounds)
            ]
            ours, public = zip(*rounds, strict=True)
            measure = f"The page of {size}" if kind == "page" else "Its leaderboard as JSON"
            yield comparison(measure, "ms", ours, f"The public {kind}", public, "≤ 2×")
        yield Row(
            f"Its first opening in {CLUB_DAYS} days, which scores them", figure([first_ms], "ms")
        )

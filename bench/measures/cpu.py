"""CPU time per move, at equal load, with the contenders taking turns."""

import contextlib
from collections.abc import AsyncIterator, Sequence

import psutil

from bench import contenders
from bench.load import Window, measure_window
from bench.processes import unpin
from bench.report import Options, Row, figure, ratio
from bench.sites import Site
from tests.support.daemons import PostgreSQL, Redis

CROWD = 100


async def rooms_of_four(options: Options) -> AsyncIterator[Row]:
    async with (
        contenders.ours() as ours,
        contenders.relay() as relay,
        contenders.eager_relay() as eager_relay,
        contenders.socketio() as socketio,
    ):
        sites = [ours, relay, eager_relay, socketio]
        mine, floor, eager, node = await in_turn(sites, options, options.racers, 4)
    load = f"{options.racers} racers in rooms of 4"
    yield cpu_row(load, mine, relay.name, floor, "≤ 1.2×", "≤ 0.75×")
    yield cpu_row(load, mine, eager_relay.name, eager)
    yield cpu_row(load, mine, socketio.name, node, "≤ 3×", "≤ 1×")
    yield delay_row(load, mine, relay.name, floor)
    yield delay_row(load, mine, socketio.name, node)


async def crowd(options: Options) -> AsyncIterator[Row]:
    size = min(CROWD, options.racers)
    async with contenders.ours() as ours, contenders.socketio() as socketio:
        mine, node = await in_turn([ours, socketio], options, size, size)
    yield cpu_row(f"one room of {size}", mine, socketio.name, node, "≤ 1×", "≤ 0.33×")
    yield delay_row(f"one room of {size}", mine, socketio.name, node)


async def uvicorn(options: Options) -> AsyncIterator[Row]:
    async with contenders.ours_on_uvicorn() as other, contenders.ours() as ours:
        theirs, mine = await in_turn([other, ours], options, options.racers, 4)
    load = f"{options.racers} racers, under uvicorn"
    yield cpu_row(load, theirs, "Daphne", mine)
    yield delay_row(load, theirs, "Daphne", mine)


async def processes(options: Options) -> AsyncIterator[Row]:
    async with contextlib.AsyncExitStack() as stack:
        database, redis = stack.enter_context(PostgreSQL(fsync=True)), stack.enter_context(Redis())
        alone = {"DATABASE_URL": database.new_database()}
        linked = {"DATABASE_URL": database.new_database(), "REDIS_URL": redis.url}
        one = await stack.enter_async_context(contenders.ours("one process", alone))
        two = await stack.enter_async_context(contenders.ours("two processes", linked, 2))
        helpers = [psutil.Process(each.process.pid) for each in (database, redis)]
        for helper in helpers:
            # They have inherited the load generator's core.
            unpin(helper)
        double, single = await in_turn([two, one], options, options.racers, 4, helpers)
    load = f"{options.racers} racers on two processes and Redis, on PostgreSQL"
    yield cpu_row(f"{load}, all counted", double, one.name, single)
    yield delay_row(load, double, one.name, single)


async def in_turn(
    sites: Sequence[Site],
    options: Options,
    racers: int,
    room_size: int,
    helpers: Sequence[psutil.Process] = (),
) -> list[list[Window]]:
    """Each site's rounds. Taking turns spreads any drift of the machine over all of them."""
    rooms = {site: await site.racing_rooms(racers, room_size) for site in sites}
    windows: dict[Site, list[Window]] = {site: [] for site in sites}
    for site in sites:
        # Caches, and Node's compiler, warm up.
        (await measure_window(site, rooms[site], options.seconds / 2)).checked(site)
    for _ in range(options.rounds):
        for site in sites:
            window = await measure_window(site, rooms[site], options.seconds, helpers)
            windows[site].append(window.checked(site))
    return list(windows.values())


def cpu_row(load: str, ours: list[Window], name: str, other: list[Window], *targets: str) -> Row:
    mine, theirs = ([each.cpu_per_move_us for each in side] for side in (ours, other))
    compared = f"{name}: {figure(theirs, 'µs')}"
    return Row(f"CPU per move, {load}", figure(mine, "µs"), compared, ratio(mine, theirs), *targets)


def delay_row(load: str, ours: list[Window], name: str, other: list[Window]) -> Row:
    mine, theirs = ([each.p99_ms for each in side] for side in (ours, other))
    return Row(
        f"p99 from move to rival, {load}", figure(mine, "ms"), f"{name}: {figure(theirs, 'ms')}"
    )

"""How racers get into a room, on our server and on a baseline."""

import asyncio
import itertools
import secrets
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

import httpx

from bench.processes import Running
from bench.racer import PATIENCE_S, Racer

Value = TypeVar("Value")
Room = list[Racer]
# Long enough that its time limit outlasts the soak.
LONG_MODE = "classic-10"
ROOMS_AT_ONCE = 8


class Site(ABC):
    def __init__(self, name: str, servers: Sequence[Running]) -> None:
        self.name = name
        self.servers = servers

    @abstractmethod
    async def new_players(self, count: int) -> list[str]:
        """What each needs in order to connect."""

    @abstractmethod
    async def gather(self, players: list[str]) -> Room:
        """Connect players to a new room."""

    @abstractmethod
    async def start(self, room: Room) -> None:
        """Returns once the room's racers may move."""

    async def racing_rooms(self, racers: int, size: int) -> list[Room]:
        async def one_room() -> Room:
            return await self.gather(await self.new_players(size))

        rooms = await few_at_once([one_room] * (racers // size))
        await asyncio.gather(*map(self.start, rooms))
        return rooms


class Baseline(Site):
    """It has no players and no lobby: a path names the room, and any number an attempt."""

    def __init__(self, name: str, server: Running, path: str, racer: type[Racer] = Racer) -> None:
        super().__init__(name, [server])
        self._url = f"ws://127.0.0.1:{server.port}{path}"
        self._racer = racer
        self._numbers = itertools.count(1)

    async def new_players(self, count: int) -> list[str]:
        return [""] * count

    async def gather(self, players: list[str]) -> Room:
        url = f"{self._url}{next(self._numbers)}"
        room = [self._racer() for _ in players]
        await asyncio.gather(*(racer.connect(url) for racer in room))
        return room

    async def start(self, room: Room) -> None:
        line_up({next(self._numbers): racer for racer in room})


class HanoiRace(Site):
    """Through the public interface. With several processes, every room is split across them."""

    def __init__(self, name: str, servers: Sequence[Running], http: httpx.AsyncClient) -> None:
        super().__init__(name, servers)
        self._http = http
        self._origins = [f"http://127.0.0.1:{server.port}" for server in servers]
        self._token = secrets.token_hex(16)

    async def request(
        self, player: str, method: str, path: str, body: object = None
    ) -> httpx.Response:
        headers = {"Cookie": f"csrftoken={self._token};{player}", "X-CSRFToken": self._token}
        url = self._origins[0] + path
        response = await self._http.request(
            method, url, json=body, headers=headers, timeout=PATIENCE_S
        )
        return response.raise_for_status()

    async def new_players(self, count: int) -> list[str]:
        answers = [await self.request("", "PUT", "/api/v1/me", {}) for _ in range(count)]
        return [f"sessionid={answer.cookies['sessionid']}" for answer in answers]

    async def new_room(self, host: str, mode: str) -> str:
        answer = await self.request(host, "POST", "/api/v1/rooms", {"mode": mode})
        return str(answer.json()["code"])

    async def join(self, player: str, code: str, seat: int) -> Racer:
        racer, origin = Racer(), self._origins[seat % len(self._origins)]
        url = f"{origin.replace('http', 'ws')}/ws/v1/rooms/{code}"
        await racer.connect(url, {"Origin": origin, "Cookie": player})
        return racer

    async def gather(self, players: list[str], mode: str = LONG_MODE) -> Room:
        code = await self.new_room(players[0], mode)
        return [await self.join(player, code, seat) for seat, player in enumerate(players)]

    async def start(self, room: Room) -> None:
        room[0].send(type="start")
        await self.await_start(room)

    async def await_start(self, room: Room) -> None:
        for racer in room:
            await racer.until(lambda state: state["phase"] == "running")
        attempts = {each["player"]["id"]: each["id"] for each in room[0].state["race"]["attempts"]}
        line_up({attempts[racer.state["you"]]: racer for racer in room})


def line_up(by_attempt: dict[int, Racer]) -> None:
    for attempt, racer in by_attempt.items():
        racer.line_up(attempt, by_attempt)


async def few_at_once(jobs: Sequence[Callable[[], Awaitable[Value]]]) -> list[Value]:
    turn = asyncio.Semaphore(ROOMS_AT_ONCE)

    async def in_turn(job: Callable[[], Awaitable[Value]]) -> Value:
        async with turn:
            return await job()

    return await asyncio.gather(*map(in_turn, jobs))

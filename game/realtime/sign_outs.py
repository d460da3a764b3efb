"""Ends each socket whose session no longer stands for its player.

It asks the database, so it needs no word from whatever ended the session, and no Redis.
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from game.realtime.broadcast import Listener
from game.realtime.database import DatabaseThread
from game.web.identity import player_ids_of_sessions
from game.web.sessions import newest_keys

# A request changes the account first, then its session, and then sends the browser its cookie.
REQUEST_IN_FLIGHT_S = 1


@dataclass(slots=True)
class Pass:
    """What lets a socket act as a player."""

    session_key: str
    player_id: str
    revoke: Callable[[], None]


class SignOuts:
    def __init__(self, reads: DatabaseThread) -> None:
        self._reads = reads
        self.passes: dict[Listener, Pass] = {}

    async def check_all(self) -> None:
        await self.check(self.passes)

    async def check(self, listeners: Iterable[Listener]) -> None:
        if doubtful := await self._without_standing(listeners):
            await asyncio.sleep(REQUEST_IN_FLIGHT_S)
            await self._follow_new_keys(doubtful)
            for listener in await self._without_standing(doubtful):
                if lapsed := self.passes.pop(listener, None):
                    lapsed.revoke()

    async def _without_standing(self, listeners: Iterable[Listener]) -> dict[Listener, Pass]:
        held = {each: self.passes[each] for each in listeners if each in self.passes}
        keys = {listener: each.session_key for listener, each in held.items()}
        players = await self._reads.run(player_ids_of_sessions, set(keys.values())) if held else {}
        return {
            listener: each
            for listener, each in held.items()
            if players.get(keys[listener]) != each.player_id
        }

    async def _follow_new_keys(self, passes: dict[Listener, Pass]) -> None:
        newest = await self._reads.run(newest_keys, {each.session_key for each in passes.values()})
        for each in passes.values():
            each.session_key = newest.get(each.session_key, each.session_key)

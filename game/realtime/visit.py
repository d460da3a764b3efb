"""One socket's stay in a room. What it asks for is done in order, even after it has closed."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from uuid import uuid4

from game.racing.commands import RefusedError
from game.racing.moves import Claim
from game.racing.room import Room
from game.realtime import frames, protocol
from game.realtime.database import RETRY_S
from game.realtime.feed import Listener
from game.realtime.mover import Mover
from game.realtime.outbox import Outbox
from game.realtime.room_commands import obey
from game.realtime.runtime import Runtime
from game.services import presence
from game.services.rooms import NoSuchRoomError, wake_room
from game.services.solo import take_hint

logger = logging.getLogger(__name__)

MAX_CLAIMS_AT_ONCE = 500

Job = Callable[[], Awaitable[None]]


class Visit:
    def __init__(self, runtime: Runtime, code: str, player_id: str | None, outbox: Outbox) -> None:
        """Without a player, the socket only watches."""
        self._runtime = runtime
        self._code = code
        self._player_id = player_id
        self._socket_id = uuid4()
        self._outbox = outbox
        self._listener = Listener(outbox)
        self._feed = runtime.hub.subscribe(code, self._listener)
        self._mover = Mover(runtime, code, self._feed, self._listener)
        self._inbox: deque[Claim | Job] = deque()
        self._working = False
        runtime.on_new_lease.add(self._on_new_lease)
        self._submit(self._join if player_id else self._watch)

    @property
    def backlog(self) -> int:
        return len(self._inbox)

    def hear(self, message: protocol.Request, now: int) -> None:
        match message:
            case protocol.Move(attempt=attempt, seq=seq, move=move, t=t, before=before):
                self._submit(Claim(attempt, seq, move, t, before, arrived_at=now))
            case protocol.Join():
                self._submit(self._join)
            case protocol.Sync():
                self._submit(self._sync)
            case protocol.Hint():
                self._submit(partial(self._hint, message.attempt))
            case _:
                self._submit(partial(self._command, message))

    def end(self, then: Callable[[], None]) -> None:
        self._runtime.on_new_lease.discard(self._on_new_lease)
        self._submit(partial(self._depart, then))

    def _submit(self, job: Claim | Job) -> None:
        self._inbox.append(job)
        if not self._working:
            self._working = True
            self._runtime.requests.start(self._work())

    async def _work(self) -> None:
        while self._inbox:
            try:
                await self._next_job()
            except RefusedError as refusal:
                self._outbox.send(frames.error(refusal.code, refusal.message))
            except NoSuchRoomError:
                self._outbox.close(protocol.Close.NO_SUCH_ROOM)
            except Exception:
                logger.exception("Closing a socket of room %s after a fault", self._code)
                self._outbox.close(protocol.Close.SERVER_FAULT)
        self._working = False

    def _next_job(self) -> Awaitable[None]:
        job = self._inbox.popleft()
        if not isinstance(job, Claim):
            return job()
        claims = [job]
        while self._inbox and len(claims) < MAX_CLAIMS_AT_ONCE:
            following = self._inbox[0]
            if not isinstance(following, Claim) or following.attempt_id != job.attempt_id:
                break
            claims.append(following)
            self._inbox.popleft()
        return self._mover.play(claims)

    async def _watch(self) -> None:
        # No deadline may be acted on before a previous process's outage is known.
        await self._runtime.lease_id()
        room = await self._runtime.rooms.run(wake_room, self._code)
        if room.daily:
            # Watching would show the day's puzzle, and a solution, to someone yet to play it.
            raise NoSuchRoomError(self._code)
        self._greet(room)

    async def _join(self) -> None:
        player_id = _required(self._player_id)
        try:
            room = await self._connect(player_id)
        except RefusedError:
            await self._watch()
            raise
        self._listener.player_id = player_id
        self._greet(room)

    async def _connect(self, player_id: str) -> Room:
        while True:
            lease_id = await self._runtime.lease_id()
            try:
                return await self._runtime.rooms.run(
                    presence.connect, self._code, player_id, self._socket_id, lease_id
                )
            except presence.LeaseLapsedError:
                await asyncio.sleep(RETRY_S)

    def _greet(self, room: Room) -> None:
        self._runtime.hub.show(room)
        self._feed.greet(self._listener)

    async def _sync(self) -> None:
        self._feed.repeat_state(self._listener)

    def _on_new_lease(self) -> None:
        self._submit(self._rejoin_if_seated)

    async def _rejoin_if_seated(self) -> None:
        if self._feed.room and self._feed.room.has(self._listener.player_id):
            await self._join()

    async def _command(self, message: protocol.RoomMessage) -> None:
        await self._runtime.rooms.run(
            obey, self._code, _required(self._listener.player_id), message
        )

    async def _hint(self, attempt_id: int) -> None:
        player_id = _required(self._listener.player_id)
        board, move = await self._runtime.rooms.run(take_hint, self._code, player_id, attempt_id)
        self._outbox.send(frames.hint(attempt_id, board, move))

    async def _depart(self, then: Callable[[], None]) -> None:
        player_id = self._listener.player_id
        try:
            if player_id and not self._runtime.stopping:
                await self._runtime.rooms.run(
                    presence.disconnect, self._code, player_id, self._socket_id
                )
        finally:
            self._runtime.hub.unsubscribe(self._code, self._listener)
            then()


def _required(player_id: str | None) -> str:
    if not player_id:
        raise RefusedError("not_a_player", "You are only watching this room.")
    return player_id

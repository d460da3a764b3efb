"""The websocket of a room: lets it in, reads its frames and holds it to the limits."""

import asyncio
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qs

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from game import clock
from game.racing.commands import RefusedError
from game.rate_limits import Rate, RateLimitedError
from game.realtime import frames, protocol, socket_limits
from game.realtime.origin import is_own_origin
from game.realtime.outbox import Outbox
from game.realtime.runtime import running
from game.realtime.visit import Visit
from game.room_codes import read_code
from game.web.identity import player_id_of_session


class RoomConsumer(AsyncWebsocketConsumer):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop hops to a shared thread for each frame and reads one frame per turn
        # of the event loop. That is slow, and a flood would pile up in Daphne's unbounded queue.
        self.scope, self.base_send = scope, send
        await receive()
        if not is_own_origin(scope):
            await self.close()
            return
        player_id = await running().reads.run(
            player_id_of_session, scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        )
        await self.accept()

        self._outbox = Outbox()
        self._allowance = socket_limits.MessageAllowance()
        delivery = asyncio.create_task(self._outbox.deliver(send))
        entry = await self._enter(player_id)
        try:
            while (event := await receive())["type"] == "websocket.receive":
                if entry and not self._outbox.closed:
                    self._read_frame(entry[0], event.get("text"))
        finally:
            delivery.cancel()
            if entry:
                visit, release = entry
                visit.end(then=release)

    async def _enter(self, player_id: str | None) -> tuple[Visit, Callable[[], None]] | None:
        scope: Any = self.scope
        address = scope["client"][0] if scope.get("client") else ""
        try:
            await asyncio.to_thread(Rate.SOCKETS.spend, address)
            release = socket_limits.claim_socket(running().sockets, address, player_id)
        except RateLimitedError as error:
            self._turn_away(str(error))
            return None
        code = read_code(scope["url_route"]["kwargs"]["code"])
        watching = parse_qs(scope["query_string"]).get(b"watch") == [b"1"]
        return Visit(running(), code, None if watching else player_id, self._outbox), release

    def _read_frame(self, visit: Visit, text: str | None) -> None:
        now = clock.now_ms()
        try:
            self._allowance.spend(1)
            if visit.backlog >= socket_limits.MAX_WAITING:
                raise RateLimitedError("Too many messages are waiting to be stored.")
            message = protocol.read_message(text)
            if message.type == "ping":
                self._outbox.send(frames.encode("pong", sent=message.sent, now=now))
                return
            if message.type != "move":
                self._allowance.spend(socket_limits.COMMAND_COST - 1)
            visit.hear(message, now)
        except RefusedError as refusal:
            self._outbox.send(frames.error(refusal.code, refusal.message))
        except RateLimitedError as error:
            self._turn_away(str(error))

    def _turn_away(self, reason: str) -> None:
        self._outbox.send(frames.error("rate_limited", reason))
        self._outbox.close(protocol.Close.OVER_LIMIT)


class NoSuchSocketConsumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()

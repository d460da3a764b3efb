"""A room's websocket. What it asks for is done in order, even after it has closed."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from game import clock
from game.racing.commands import RefusedError
from game.racing.moves import Claim
from game.rate_limits import Rate, RateLimitedError
from game.realtime import limits
from game.realtime.broadcast import Feed, Listener
from game.realtime.client_messages import MakeMove, Ping, read_message
from game.realtime.commands import Visit
from game.realtime.moves import Mover
from game.realtime.runtime import running
from game.realtime.server_messages import Close, Error, Pong
from game.realtime.sign_outs import Pass
from game.room_codes import read_code
from game.store.rooms import NoSuchRoomError
from game.web.identity import player_id_of_session

logger = logging.getLogger(__name__)

MAX_CLAIMS_AT_ONCE = 500

Job = Callable[[], Awaitable[None]]


class RoomConsumer(AsyncWebsocketConsumer):
    scope: Any
    # None if the socket is turned away.
    _visit: Visit | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own first hops to a thread that all sockets share, for each message.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_burst(self, burst: dict[str, Any]) -> None:
        """All that has arrived since the last one, from `routing.InBursts`."""
        while burst["events"]:
            await self.dispatch(burst["events"].popleft())

    async def connect(self) -> None:
        runtime, scope = running(), self.scope
        self._code = read_code(scope["url_route"]["kwargs"]["code"])
        watching = parse_qs(scope["query_string"]).get(b"watch") == [b"1"]
        address = scope["client"][0] if scope.get("client") else ""
        session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        player_id = await runtime.database.reads.run(player_id_of_session, session_key)
        await self.accept()

        self._listener = Listener(player_id)
        try:
            await asyncio.to_thread(Rate.SOCKETS.spend, address)
            self._release = limits.claim_socket(runtime.sockets, address, player_id)
        except RateLimitedError as error:
            self._answer_failure(error)
        else:
            self._allowance = limits.MessageAllowance()
            self._inbox: deque[Claim | Job] = deque()
            self._working = False
            feed = runtime.hub.subscribe(self._code, self._listener)
            self._mover = Mover(runtime.journal, runtime.database, feed, self._listener)
            self._visit = Visit(runtime, feed, self._listener, None if watching else player_id)
            self._rejoin = partial(self._submit, self._visit.rejoin_if_seated)
            runtime.on_new_lease.add(self._rejoin)
            if player_id:
                held = Pass(session_key, player_id, self._sign_out)
                runtime.sign_outs.passes[self._listener] = held
            self._submit(self._visit.enter)
            if watching:
                self._submit(partial(self._waive_pass, feed))
        self._delivery = asyncio.create_task(self._listener.deliver(self.base_send))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._visit or self._listener.closed:
            return
        now = clock.now_ms()
        try:
            self._allowance.spend(1)
            if len(self._inbox) >= limits.MAX_WAITING:
                raise RateLimitedError("Too many messages are waiting to be stored.")
            match message := read_message(text_data):
                case MakeMove(attempt=attempt, seq=seq, move=move, t=t, before=before):
                    self._submit(Claim(attempt, seq, move, t, before, arrived_at=now))
                case Ping(sent=sent):
                    self._listener.send(Pong(sent=sent, now=now).encode())
                case _:
                    self._allowance.spend(limits.COMMAND_COST - 1)
                    self._submit(partial(self._visit.obey, message))
        except Exception as error:
            self._answer_failure(error)

    async def disconnect(self, code: int) -> None:
        self._delivery.cancel()
        if self._visit:
            running().on_new_lease.discard(self._rejoin)
            running().sign_outs.passes.pop(self._listener, None)
            self._submit(self._visit.depart)
            self._submit(self._forget)

    async def _waive_pass(self, feed: Feed) -> None:
        """It matters who a watcher is only in a club's room."""
        if feed.room and not feed.room.club:
            running().sign_outs.passes.pop(self._listener, None)

    def _sign_out(self) -> None:
        self._inbox.clear()
        running().on_new_lease.discard(self._rejoin)
        message = "You have signed in or out, or your account has changed."
        self._listener.send(Error(code="signed_out", message=message).encode())
        self._listener.close(Close.SIGNED_OUT)

    def _submit(self, job: Claim | Job) -> None:
        self._inbox.append(job)
        if not self._working:
            self._working = True
            running().requests.start(self._work())

    async def _work(self) -> None:
        while self._inbox:
            job = self._inbox.popleft()
            try:
                await (
                    self._mover.play(self._with_followers(job)) if isinstance(job, Claim) else job()
                )
            except NoSuchRoomError:
                await running().hub.turn_away([self._listener])
            except Exception as error:
                self._answer_failure(error)
        self._working = False

    def _with_followers(self, first: Claim) -> list[Claim]:
        """A move, and those of the same attempt that wait right behind it."""
        claims = [first]
        while self._inbox and len(claims) < MAX_CLAIMS_AT_ONCE:
            following = self._inbox[0]
            if not isinstance(following, Claim) or following.attempt_id != first.attempt_id:
                break
            claims.append(following)
            self._inbox.popleft()
        return claims

    def _answer_failure(self, error: Exception) -> None:
        match error:
            case RefusedError(code=code, message=message):
                self._listener.send(Error(code=code, message=message).encode())
            case RateLimitedError():
                self._listener.send(Error(code="rate_limited", message=str(error)).encode())
                self._listener.close(Close.OVER_LIMIT)
            case _:
                logger.error(
                    "Closing a socket of room %s after a fault", self._code, exc_info=error
                )
                self._listener.close(Close.SERVER_FAULT)

    async def _forget(self) -> None:
        running().hub.unsubscribe(self._code, self._listener)
        self._release()

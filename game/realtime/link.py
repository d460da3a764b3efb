"""Tells the other processes what this one has committed, and hears the same from them.

Nothing is resent or acknowledged: the hub's catch-up repairs whatever is lost.
"""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from game.racing.attempt import Board

if TYPE_CHECKING:
    from redis.asyncio import Redis
    from redis.asyncio.client import PubSub

logger = logging.getLogger(__name__)

RETRY_S = 0.5
TIMEOUT_S = 5
PING_EVERY_S = 5


@dataclass(slots=True)
class News:
    """What has changed in one room. A new version is read from the database, not sent."""

    version: int = 0
    boards: dict[int, Board] = field(default_factory=dict)


_news = TypeAdapter(News)


class Link:
    """One subscription for each room that has a socket in this process. Idle without a URL."""

    def __init__(self, url: str, on_news: Callable[[str, News], None]) -> None:
        self._url = url
        self._on_news = on_news
        # Starts each message, so that our own are dropped unread.
        self._signature = secrets.token_hex(4).encode()
        self._followed: set[str] = set()
        self._unsent: defaultdict[str, News] = defaultdict(News)
        self._changed = asyncio.Event()
        self._down = False

    def follow(self, code: str) -> None:
        self._followed.add(code)
        self._changed.set()

    def unfollow(self, code: str) -> None:
        self._followed.discard(code)
        self._changed.set()

    def share_version(self, code: str, version: int) -> None:
        if self._url:
            news = self._unsent[code]
            news.version = max(news.version, version)
            self._changed.set()

    def share_board(self, code: str, attempt_id: int, board: Board) -> None:
        if self._url:
            self._unsent[code].boards[attempt_id] = board
            self._changed.set()

    async def run(self) -> None:
        """Stay connected until cancelled."""
        if not self._url:
            return
        # Only the scale extra installs this.
        from redis import RedisError

        while True:
            try:
                await self._run_connection()
            except* (RedisError, OSError) as errors:
                if not self._down:
                    reason = errors.exceptions[0]
                    logger.warning("Redis is away, so other processes' news is late: %r", reason)
                self._down = True
            self._unsent.clear()
            await asyncio.sleep(RETRY_S)

    async def _run_connection(self) -> None:
        from redis.asyncio import Redis

        redis = Redis.from_url(
            self._url, socket_timeout=TIMEOUT_S, socket_connect_timeout=TIMEOUT_S
        )
        # Channels are common to all of a server's databases, which may be different sites'.
        prefix = f"hanoi:{redis.connection_pool.connection_kwargs.get('db', 0)}:room:"
        async with redis, redis.pubsub() as pubsub:
            await pubsub.connect()
            if self._down:
                logger.warning("Redis is back")
            self._down = False
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._speak(redis, pubsub, prefix))
                tasks.create_task(self._listen(pubsub, prefix))

    async def _speak(self, redis: "Redis", pubsub: "PubSub", prefix: str) -> None:
        subscribed: set[str] = set()
        while True:
            self._changed.clear()
            before, subscribed = subscribed, set(self._followed)
            if added := subscribed - before:
                await pubsub.subscribe(*(prefix + code for code in added))
            if removed := before - subscribed:
                await pubsub.unsubscribe(*(prefix + code for code in removed))
            unsent, self._unsent = self._unsent, defaultdict(News)
            async with redis.pipeline(transaction=False) as pipeline:
                for code, news in unsent.items():
                    pipeline.publish(prefix + code, self._signature + _news.dump_json(news))
                await pipeline.execute()
            await self._changed.wait()

    async def _listen(self, pubsub: "PubSub", prefix: str) -> None:
        pinged = False
        while True:
            message = await pubsub.get_message(timeout=PING_EVERY_S)
            if message:
                pinged = False
                if message["type"] == "message":
                    self._hear(message["channel"].decode().removeprefix(prefix), message["data"])
            elif pinged:
                raise TimeoutError("No answer to a ping")
            else:
                # Silence is either a quiet site or a dead connection.
                await pubsub.ping()
                pinged = True

    def _hear(self, code: str, data: bytes) -> None:
        if data.startswith(self._signature):
            return
        try:
            news = _news.validate_json(data[len(self._signature) :])
        except ValidationError:
            # Another release's, during an upgrade.
            return
        self._on_news(code, news)

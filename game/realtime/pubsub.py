"""Tells the other processes what this one has committed, and hears the same from them.

The process has one channel in the layer, which joins the group of each room that has a socket
here. Nothing is resent or acknowledged: the hub's catch-up repairs whatever is lost.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from channels.layers import get_channel_layer
from pydantic import TypeAdapter

from game.racing.attempt import Board

logger = logging.getLogger(__name__)

RETRY_S = 0.5
PROBE_EVERY_S = 5


@dataclass(slots=True)
class News:
    """What has changed in one room. A new version is read from the database, not sent."""

    version: int = 0
    boards: dict[int, Board] = field(default_factory=dict)


_news = TypeAdapter(News)


class PubSub:
    """Idle on a site of one process, which has no channel layer."""

    def __init__(self, on_news: Callable[[str, News], None]) -> None:
        self._layer: Any = get_channel_layer("processes")
        self._on_news = on_news
        self._followed: set[str] = set()
        self._unsent: defaultdict[str, News] = defaultdict(News)
        self._changed = asyncio.Event()
        self._heard = False

    def follow(self, code: str) -> None:
        self._followed.add(code)
        self._changed.set()

    def unfollow(self, code: str) -> None:
        self._followed.discard(code)
        self._changed.set()

    def share_version(self, code: str, version: int) -> None:
        if self._layer:
            news = self._unsent[code]
            news.version = max(news.version, version)
            self._changed.set()

    def share_board(self, code: str, attempt_id: int, board: Board) -> None:
        if self._layer:
            self._unsent[code].boards[attempt_id] = board
            self._changed.set()

    async def run(self) -> None:
        """Stay connected until cancelled."""
        if not self._layer:
            return
        # Only the scale extra installs this.
        from redis import RedisError

        down = False
        while True:
            try:
                await self._layer.flush()
                channel = await self._layer.new_channel()
                if down:
                    logger.warning("Redis is back")
                down = False
                async with asyncio.TaskGroup() as tasks:
                    for work in self._speak, self._listen, self._probe:
                        tasks.create_task(work(channel))
            except* (RedisError, OSError) as errors:
                if not down:
                    reason = errors.exceptions[0]
                    logger.warning("Redis is away, so other processes' news is late: %r", reason)
                down = True
            self._unsent.clear()
            await asyncio.sleep(RETRY_S)

    async def _speak(self, channel: str) -> None:
        groups: set[str] = set()
        while True:
            self._changed.clear()
            before, groups = groups, set(self._followed)
            for code in groups - before:
                await self._layer.group_add(code, channel)
            for code in before - groups:
                await self._layer.group_discard(code, channel)
            for code in list(self._unsent):
                news = _news.dump_json(self._unsent.pop(code))
                message = {"type": "news", "sender": channel, "code": code, "news": news}
                await self._layer.group_send(code, message)
            await self._changed.wait()

    async def _listen(self, channel: str) -> None:
        while True:
            try:
                message = await self._layer.receive(channel)
                self._heard = True
                if message["sender"] == channel:
                    continue
                code, news = message["code"], _news.validate_json(message["news"])
            except (ValueError, LookupError, TypeError):
                # Another release's, during an upgrade.
                continue
            self._on_news(code, news)

    async def _probe(self, channel: str) -> None:
        """The layer cannot tell a quiet site from a dead connection, so we write to ourselves."""
        while True:
            self._heard = False
            await self._layer.send(channel, {"type": "probe", "sender": channel})
            await asyncio.sleep(PROBE_EVERY_S)
            if not self._heard:
                raise TimeoutError("A message to this process never came back")

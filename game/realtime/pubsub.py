"""Tells the other processes what this one has committed, and hears the same from them.

A process has one channel in the layer, in the group of each room that has a socket here. A room's
new version is a *notice* to its group, which also says whether the sender follows the room. Boards
go straight to each such follower, all rooms' in one message: the layer waits for Redis at every
send, so a `group_send` for each room would fall behind the moves.

Nothing is resent or acknowledged: the hub's catch-up repairs whatever is lost.
"""

import asyncio
import contextlib
import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer
from pydantic import TypeAdapter

from game.racing.attempt import Board

logger = logging.getLogger(__name__)

RETRY_S = 0.5
PROBE_EVERY_S = 5

# Each with its room's code and its attempt's id.
_boards = TypeAdapter(list[tuple[str, int, Board]])


class PubSub:
    """Idle on a site of one process, which has no channel layer."""

    def __init__(
        self, on_version: Callable[[str, int], None], on_board: Callable[[str, int, Board], None]
    ) -> None:
        self._layer: Any = get_channel_layer("processes")
        self._on_version, self._on_board = on_version, on_board
        self._followed: set[str] = set()
        # For each room whose group we are in, the channels of its other followers.
        self._peers: dict[str, set[str]] = {}
        # What is yet to be sent: versions by room, and boards by channel.
        self._notices: dict[str, int] = {}
        self._unsent: defaultdict[str, list[tuple[str, int, Board]]] = defaultdict(list)
        self._changed = asyncio.Event()
        self._heard = False

    def follow(self, code: str) -> None:
        self._followed.add(code)
        self.give_notice(code)

    def unfollow(self, code: str) -> None:
        self._followed.discard(code)
        self.give_notice(code)

    def give_notice(self, code: str, version: int = 0) -> None:
        if self._layer:
            self._notices[code] = max(version, self._notices.get(code, 0))
            self._changed.set()

    def share_board(self, code: str, attempt_id: int, board: Board) -> None:
        for peer in self._peers.get(code, ()):
            self._unsent[peer].append((code, attempt_id, board))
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
            self._peers.clear()
            self._unsent.clear()
            self._notices = dict.fromkeys(self._followed, 0)
            await asyncio.sleep(RETRY_S)

    async def _speak(self, channel: str) -> None:
        while True:
            self._changed.clear()
            for peer in list(self._unsent):
                boards = _boards.dump_json(self._unsent.pop(peer))
                await self._layer.send(peer, {"type": "boards", "boards": boards})
            # One at a time, so that boards never wait behind many.
            if self._notices:
                await self._send_notice(channel, next(iter(self._notices)))
            else:
                await self._changed.wait()

    async def _send_notice(self, channel: str, code: str) -> None:
        version, follows = self._notices.pop(code), code in self._followed
        if follows:
            self._peers.setdefault(code, set())
            await self._layer.group_add(code, channel)
        else:
            self._peers.pop(code, None)
            await self._layer.group_discard(code, channel)
        notice = {"sender": channel, "code": code, "version": version, "follows": follows}
        await self._layer.group_send(code, {"type": "notice", **notice})

    async def _listen(self, channel: str) -> None:
        while True:
            # What cannot be read is another release's, during an upgrade.
            with contextlib.suppress(ValueError, KeyError):
                match await self._layer.receive(channel):
                    case {"type": "boards", "boards": boards}:
                        for each in _boards.validate_json(boards):
                            self._on_board(*each)
                    case {"type": "notice"} as notice if notice["sender"] != channel:
                        self._hear_notice(notice)
            self._heard = True

    def _hear_notice(self, notice: dict[str, Any]) -> None:
        code, sender = notice["code"], notice["sender"]
        if (peers := self._peers.get(code)) is None:
            return
        if not notice["follows"]:
            peers.discard(sender)
        elif sender not in peers:
            peers.add(sender)
            # It may not know of us either.
            self.give_notice(code)
        self._on_version(code, notice["version"])

    async def _probe(self, channel: str) -> None:
        """The layer cannot tell a quiet site from a dead connection, so we write to ourselves."""
        while True:
            self._heard = False
            await self._layer.send(channel, {"type": "probe"})
            await asyncio.sleep(PROBE_EVERY_S)
            if not self._heard:
                raise TimeoutError("A message to this process never came back")

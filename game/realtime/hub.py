"""Maps each room to this process's sockets, and wakes rooms at their deadlines."""

import asyncio

from game import clock
from game.racing.attempt import Board
from game.racing.room import Room
from game.racing.timeline import next_deadline
from game.realtime.broadcast import Feed, Listener
from game.realtime.database import Database
from game.realtime.pubsub import PubSub
from game.realtime.server_messages import Close, Reaction
from game.realtime.sign_outs import SignOuts
from game.realtime.tasks import Tasks
from game.store.clubs import members_among
from game.store.rooms import NoSuchRoomError, room_changed, room_progress, rooms_due, wake_room

NEWS_IN_FLIGHT_S = 0.25


class Hub:
    def __init__(self, database: Database, tasks: Tasks, sign_outs: SignOuts) -> None:
        self._database = database
        self._sign_outs = sign_outs
        self._tasks = tasks
        self._feeds: dict[str, Feed] = {}
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        # Rooms being woken, and whether each has been called since it was last read.
        self._waking: dict[str, bool] = {}
        self._pubsub = PubSub(self._on_version, self._on_board, self._on_reaction)
        tasks.start(self._pubsub.run())
        self._loop = asyncio.get_running_loop()
        room_changed.connect(self._on_room_changed)

    def listeners(self) -> list[Listener]:
        return [listener for feed in self._feeds.values() for listener in feed.listeners]

    def subscribe(self, code: str, listener: Listener) -> Feed:
        if code not in self._feeds:
            self._feeds[code] = Feed(code, self._pubsub.share_board)
            self._pubsub.follow(code)
        feed = self._feeds[code]
        feed.listeners.add(listener)
        return feed

    def unsubscribe(self, code: str, listener: Listener) -> None:
        listeners = self._feeds[code].listeners
        listeners.discard(listener)
        if not listeners:
            self._feeds.pop(code).opponents.follow(None)
            self._pubsub.unfollow(code)
            self._cancel_alarm(code)

    def show(self, room: Room) -> None:
        if not (feed := self._feeds.get(room.code)):
            return
        feed.show_room(room)
        assert feed.room
        self._cancel_alarm(room.code)
        if (deadline := next_deadline(feed.room)) is not None:
            delay_s = (deadline - clock.now_ms() + 1) / 1000
            self._alarms[room.code] = self._loop.call_later(delay_s, self._wake, room.code)

    def react(self, code: str, reaction: Reaction) -> None:
        self._pubsub.share_reaction(code, reaction)
        self._on_reaction(code, reaction)

    async def catch_up(self) -> None:
        """Act on deadlines that no alarm is set for, and on changes that were never announced."""
        for code in await self._database.reads.run(rooms_due, clock.now_ms()):
            self._wake(code)
        watched = list(self._feeds)
        stored = await self._database.reads.run(room_progress, watched)
        # On a busy server many rooms are behind only by news that is on its way.
        await asyncio.sleep(NEWS_IN_FLIGHT_S)
        for code in watched:
            feed = self._feeds.get(code)
            if feed and (code not in stored or feed.is_behind(*stored[code])):
                self._wake(code)
                # Another process may have missed that this one follows the room.
                self._pubsub.give_notice(code)

    async def turn_away_outsiders(self) -> None:
        """Those in a club's room who have left the club, or been removed from it."""
        viewers = {
            listener: (code, listener.viewer_id)
            for code, feed in self._feeds.items()
            if feed.room and feed.room.club
            for listener in feed.listeners
            if listener.version is not None
        }
        if viewers:
            members = await self._database.reads.run(members_among, set(viewers.values()))
            await self.turn_away([each for each in viewers if viewers[each] not in members])

    async def turn_away(self, listeners: list[Listener]) -> None:
        """Their room does not exist. If it went with their account, they are told that instead."""
        await self._sign_outs.check(listeners)
        for listener in listeners:
            listener.close(Close.NO_SUCH_ROOM)

    def stop(self) -> None:
        room_changed.disconnect(self._on_room_changed)
        for code in list(self._alarms):
            self._cancel_alarm(code)

    def _on_room_changed(self, room: Room, **_: object) -> None:
        # Called on whichever thread committed the change.
        self._loop.call_soon_threadsafe(self.show, room)
        self._loop.call_soon_threadsafe(self._pubsub.give_notice, room.code, room.version)

    def _on_version(self, code: str, version: int) -> None:
        if (feed := self._feeds.get(code)) and version > (feed.room.version if feed.room else 0):
            self._wake(code)

    def _on_board(self, code: str, attempt_id: int, board: Board) -> None:
        if feed := self._feeds.get(code):
            feed.learn_board(attempt_id, board)

    def _on_reaction(self, code: str, reaction: Reaction) -> None:
        if feed := self._feeds.get(code):
            feed.show_reaction(reaction)

    def _wake(self, code: str) -> None:
        if code not in self._waking:
            self._tasks.start(self._wake_now(code))
        self._waking[code] = True

    async def _wake_now(self, code: str) -> None:
        try:
            while self._waking[code]:
                self._waking[code] = False
                self.show(await self._database.rooms.run(wake_room, code))
        except NoSuchRoomError:
            await self.turn_away(list(self._feeds[code].listeners) if code in self._feeds else [])
        finally:
            del self._waking[code]

    def _cancel_alarm(self, code: str) -> None:
        if alarm := self._alarms.pop(code, None):
            alarm.cancel()

"""Shows opponents' moves as their times come. The scripts were committed with the race."""

import asyncio
from collections import deque
from collections.abc import Callable

from game import clock
from game.racing.attempt import Board, Status
from game.racing.playback import boards_of
from game.racing.race import Phase, Race


class OpponentBoards:
    def __init__(self, show: Callable[[int, Board], None]) -> None:
        # The boards still to be shown, by attempt id.
        self.playing: dict[int, deque[Board]] = {}
        self._show = show
        self._starts_at = 0
        self._timer: asyncio.TimerHandle | None = None

    def follow(self, race: Race | None) -> None:
        known, self.playing = self.playing, {}
        if race and race.phase is Phase.RUNNING:
            self._starts_at = race.starts_at
            self.playing = {
                each.id: known[each.id] if each.id in known else deque(boards_of(race, each))
                for each in race.attempts.values()
                if each.id and each.script and each.status is Status.PLAYING
            }
        self._show_what_is_due()

    def _show_what_is_due(self) -> None:
        if self._timer:
            self._timer.cancel()
        elapsed = clock.now_ms() - self._starts_at
        for attempt_id, boards in self.playing.items():
            while boards and boards[0].t <= elapsed:
                self._show(attempt_id, boards.popleft())
        if waits := [boards[0].t - elapsed for boards in self.playing.values() if boards]:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(min(waits) / 1000, self._show_what_is_due)

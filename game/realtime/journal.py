"""Commits every move waiting in this process in one transaction."""

import asyncio
import time

from game.racing.moves import Advance
from game.realtime.database import DatabaseThread
from game.realtime.delays import DelayWarning
from game.services.moves import commit_moves

# The pause after a commit lets the next batch gather, and other writers have their turn.
# It grows with the load, because a larger batch costs far less for each move.
MIN_PAUSE_S = 0.003
PAUSE_PER_ENTRY_S = 0.001
MAX_PAUSE_S = 0.04
MAX_BATCH = 1_000

Entry = tuple[Advance, asyncio.Future[bool]]


class Journal:
    def __init__(self, thread: DatabaseThread) -> None:
        self._thread = thread
        self._waiting: list[Entry] = []
        self._writer: asyncio.Task[None] | None = None
        self._slow = DelayWarning("Committing moves took %.1f s: the database is slow or locked")

    async def commit(self, advance: Advance) -> bool:
        """Returns once the write is committed: True, or False if its attempt had moved on."""
        held = asyncio.get_running_loop().create_future()
        self._waiting.append((advance, held))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_while_busy())
        return bool(await held)

    async def _write_while_busy(self) -> None:
        while self._waiting:
            began = time.monotonic()
            await self._write(batch := self._take_batch())
            self._slow.note(time.monotonic() - began)
            await asyncio.sleep(min(MAX_PAUSE_S, MIN_PAUSE_S + PAUSE_PER_ENTRY_S * len(batch)))

    def _take_batch(self) -> list[Entry]:
        """One entry per attempt: a second tab's waits, and then meets the guard."""
        batch: dict[int, Entry] = {}
        waiting, self._waiting = self._waiting, []
        for entry in waiting:
            attempt_id = entry[0].attempt_id
            if attempt_id in batch or len(batch) == MAX_BATCH:
                self._waiting.append(entry)
            else:
                batch[attempt_id] = entry
        return list(batch.values())

    async def _write(self, batch: list[Entry]) -> None:
        try:
            held = await self._thread.run(commit_moves, [advance for advance, _ in batch])
        except Exception as error:
            if len(batch) == 1:
                if not batch[0][1].cancelled():
                    batch[0][1].set_exception(error)
                return
            # One bad entry must not fail the rest.
            for entry in batch:
                await self._write([entry])
        else:
            for advance, future in batch:
                if not future.cancelled():
                    future.set_result(advance.attempt_id in held)

"""Database work, kept off the event loop."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import TypeVar, TypeVarTuple

from django.db import InterfaceError, OperationalError, connection

logger = logging.getLogger(__name__)

Args = TypeVarTuple("Args")
Value = TypeVar("Value")
RETRY_S = 0.25

# SQLite makes a waiting writer poll, so a thread with a queue of work can starve the others.
_sqlite_turn = threading.Lock()


class DatabaseThread:
    """One thread with a lasting connection. Work waits out a database that is locked or away."""

    def __init__(self, name: str, writes: bool = False) -> None:
        self._turn = _sqlite_turn if writes and connection.vendor == "sqlite" else nullcontext()
        self._name = name
        self.executor = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._failing = False

    async def run(self, work: Callable[[*Args], Value], *args: *Args) -> Value:
        loop = asyncio.get_running_loop()
        while True:
            try:
                value = await loop.run_in_executor(self.executor, self._in_turn, work, *args)
            except (OperationalError, InterfaceError) as error:
                if not self._failing:
                    logger.warning(
                        "The %s thread is waiting for the database: %s", self._name, error
                    )
                self._failing = True
                await asyncio.sleep(RETRY_S)
            else:
                self._failing = False
                return value

    def _in_turn(self, work: Callable[[*Args], Value], *args: *Args) -> Value:
        with self._turn:
            try:
                return work(*args)
            except (OperationalError, InterfaceError):
                # The next try starts from a new connection.
                connection.close()
                if pool := getattr(connection, "pool", None):
                    # The pooled ones are dead too, and pages would find that out one by one.
                    pool.check()
                raise


class Database:
    """Separate threads, so that moves never queue behind a rush of joins or a clean-up."""

    def __init__(self) -> None:
        self.journal = DatabaseThread("journal", writes=True)
        self.rooms = DatabaseThread("rooms", writes=True)
        self.lease = DatabaseThread("lease", writes=True)
        self.reads = DatabaseThread("reads")
        # It mostly searches, and must not keep the writers waiting while it does.
        self.pruning = DatabaseThread("pruning")

    def stop(self) -> None:
        for thread in self.journal, self.rooms, self.lease, self.reads, self.pruning:
            thread.executor.shutdown(wait=False, cancel_futures=True)

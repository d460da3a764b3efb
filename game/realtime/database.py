"""Database work, kept off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import InterfaceError, OperationalError, connection

logger = logging.getLogger(__name__)

Args = TypeVarTuple("Args")
Value = TypeVar("Value")
RETRY_S = 0.25


class DatabaseThread:
    """One thread with a lasting connection. Work waits out a database that is locked or away."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._executor = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._failing = False

    async def run(self, work: Callable[[*Args], Value], *args: *Args) -> Value:
        loop = asyncio.get_running_loop()
        while True:
            try:
                value = await loop.run_in_executor(self._executor, _attempt, work, *args)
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

    def stop(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


def _attempt(work: Callable[[*Args], Value], *args: *Args) -> Value:
    try:
        return work(*args)
    except (OperationalError, InterfaceError):
        # The next attempt starts from a new connection.
        connection.close()
        if pool := getattr(connection, "pool", None):
            # The pooled ones are dead too, and pages would find that out one by one, slowly.
            pool.check()
        raise

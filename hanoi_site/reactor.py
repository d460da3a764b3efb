"""A Twisted reactor for Daphne that writes to a socket first, and waits only if it is full.

The stock one registers a socket for each write, waits to hear that it has room, and unregisters
it. For frames as small as ours, that costs more than the write.
"""

import asyncio
import contextlib
from typing import Any

from twisted.internet import tcp
from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.main import installReactor


class EagerReactor(AsyncioSelectorReactor):
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._call_soon = loop.call_soon
        self._untried: set[tcp.Server] = set()
        super().__init__(loop)

    def addWriter(self, writer: Any) -> None:  # noqa: N802
        if not isinstance(writer, tcp.Server):
            super().addWriter(writer)
        elif writer not in self._untried:
            self._untried.add(writer)
            # Not at once: the frames of one turn of the loop share a write.
            self._call_soon(self._try_writing, writer)

    def removeWriter(self, writer: Any) -> None:  # noqa: N802
        self._untried.discard(writer)
        super().removeWriter(writer)

    def _try_writing(self, connection: tcp.Server) -> None:
        """A connection that has written everything removes itself."""
        if connection in self._untried and not connection.disconnecting:
            connection.doWrite()
        if connection in self._untried:
            # It is full, broken or closing, and the stock way deals with all three.
            self._untried.remove(connection)
            super().addWriter(connection)


def install_eager_reactor() -> None:
    """Call this before Daphne is imported. Where there is no uvloop, Daphne's own is left to it."""
    with contextlib.suppress(ImportError):
        import uvloop

        installReactor(EagerReactor(uvloop.new_event_loop()))

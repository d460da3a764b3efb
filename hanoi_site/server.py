"""Daphne, set up for this game. Nothing else in the project knows which server runs it."""

import asyncio
import contextlib
import os
import sys
import threading
from collections.abc import Awaitable, Callable
from typing import Any

from channels.routing import get_default_application
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor
from twisted.internet.defer import Deferred

MAX_FRAME_BYTES = 65_536
PING_EVERY_S = 5
PING_TIMEOUT_S = 10
# A class that joins at once overflows the default of 50.
LISTEN_BACKLOG = 1_024
OPEN_FILES = 10_240
EXIT_PATIENCE_S = 2


class SendsAnySize(WebSocketProtocol):  # type: ignore[misc]
    """Autobahn's limit on messages also drops those sent, and a full room's state can pass it."""

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        self.maxMessagePayloadSize = 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = MAX_FRAME_BYTES


def run_daphne(
    interface: str, port: int, on_ready: Callable[[], None], on_stop: Callable[[], Awaitable[None]]
) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    _allow_more_open_files()
    loop: Any = reactor

    def configure() -> None:
        server.ws_factory.protocol = SendsAnySize
        # Daphne buffers without bound for a client that does not read, and pings only a silent
        # one. Pinging everyone, and accepting nothing but the answer, drops such a client.
        server.ws_factory.setProtocolOptions(
            autoPingInterval=PING_EVERY_S, autoPingRestartOnAnyTraffic=False
        )
        # An unreadable frame gets a close code that says why, not a cut connection.
        server.ws_factory.setProtocolOptions(failByDrop=False)
        # By default the connection is reset within a second, before a slow client has the code.
        server.ws_factory.setProtocolOptions(closeHandshakeTimeout=PING_TIMEOUT_S)
        loop.addSystemEventTrigger(
            "before", "shutdown", lambda: Deferred.fromFuture(asyncio.ensure_future(on_stop()))
        )
        loop.callLater(0, on_ready)

    server = Server(
        get_default_application(),
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={LISTEN_BACKLOG}"],
        ping_interval=float("inf"),
        ping_timeout=PING_TIMEOUT_S,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
        ready_callable=configure,
    )
    server.run()
    _exit_even_if_a_thread_is_stuck()


def _exit_even_if_a_thread_is_stuck() -> None:
    """A request caught by the stop can wait for ever for the event loop, and Python for it."""
    timer = threading.Timer(EXIT_PATIENCE_S, os._exit, [0])
    timer.daemon = True
    timer.start()


def _allow_more_open_files() -> None:
    """The usual soft limit, 256 or 1,024, is less than a school's sockets."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))

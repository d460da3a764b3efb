"""The reactor that writes first, on real sockets."""

import asyncio
import socket
import struct

import pytest
from twisted.internet.protocol import Factory, Protocol

from hanoi_site.reactor import EagerReactor

PATIENCE_S = 30


class NotingLoop(asyncio.SelectorEventLoop):
    waited_to_write = False

    def add_writer(self, *arguments):
        self.waited_to_write = True
        super().add_writer(*arguments)


class Pair(Protocol):
    """The server's end of a connection, with the client's socket beside it."""

    def __init__(self, loop):
        self.loop = loop
        self.made, self.lost = loop.create_future(), loop.create_future()

    def connectionMade(self):  # noqa: N802
        self.made.set_result(None)

    def connectionLost(self, reason):  # noqa: N802
        self.lost.set_result(reason.type.__name__)

    def wait(self, awaitable):
        return self.loop.run_until_complete(asyncio.wait_for(awaitable, PATIENCE_S))

    def receive(self):
        return self.wait(self.loop.sock_recv(self.client, 1 << 20))


@pytest.fixture
def pair():
    loop = NotingLoop()
    reactor, pair = EagerReactor(loop), Pair(loop)
    port = reactor.listenTCP(0, Factory.forProtocol(lambda: pair), interface="127.0.0.1")
    with socket.create_connection(("127.0.0.1", port.getHost().port)) as pair.client:
        pair.client.setblocking(False)
        pair.wait(pair.made)
        yield pair
    reactor.disconnectAll()
    reactor.waker.connectionLost(None)
    loop.close()


def test_small_frames_share_a_write_that_waits_for_nothing(pair):
    pair.transport.write(b"ack")
    pair.transport.write(b"progress")
    assert pair.receive() == b"ackprogress"
    assert not pair.loop.waited_to_write


def test_more_than_a_socket_holds_arrives_whole_and_in_order(pair):
    expected, received = bytearray(), bytearray()
    for number in range(40):
        expected += (frame := bytes([number]) * 500_000)
        pair.transport.write(frame)
        received += pair.receive()
    while len(received) < len(expected):
        received += pair.receive()
    assert received == expected
    assert pair.loop.waited_to_write


def test_a_close_follows_the_last_frame(pair):
    pair.transport.write(b"goodbye")
    pair.transport.loseConnection()
    assert (pair.receive(), pair.receive()) == (b"goodbye", b"")
    assert pair.wait(pair.lost) == "ConnectionDone"


def test_an_abort_drops_what_was_not_yet_written(pair):
    pair.transport.write(b"too late")
    pair.transport.abortConnection()
    assert pair.wait(pair.lost) == "ConnectionAborted"
    with pytest.raises(ConnectionResetError):
        pair.receive()


def test_a_failed_write_ends_the_connection(pair):
    # Only the write may find out, and closing without lingering sends a reset.
    pair.transport.stopReading()
    pair.client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    pair.client.close()
    pair.transport.write(bytes(1_000_000))
    assert pair.wait(pair.lost) == "ConnectionLost"

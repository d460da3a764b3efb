"""What crosses between processes by the channel layer."""

import json

import msgpack
import pytest
import redis

from tests.support.waiting import until


class Wiretap:
    """What the processes say to each other about one room."""

    def __init__(self, client, code):
        self.client, self.code, self.group = client, code, f"hanoi:0:__group__{code}"
        # The two processes' channels.
        self.playing = self.watching = None
        self._pubsub = client.pubsub()
        self._pubsub.psubscribe("hanoi:0:*")
        until(self._pubsub.get_message)

    def subscribers(self):
        return self.client.pubsub_numsub(self.group)[0][1]

    def publish(self, message):
        self.client.publish(self.group, msgpack.packb(message))

    def next(self, kind, condition=bool):
        def find():
            while published := self._pubsub.get_message():
                if self.code.encode() in published["data"]:
                    message = {
                        "to": published["channel"].decode(),
                        **msgpack.unpackb(published["data"]),
                    }
                    if message["type"] == kind and condition(message):
                        return message
            return None

        return until(find)

    def await_greetings(self, *senders):
        """Notices that bring no version, and only make their senders known."""
        for sender in senders:
            self.next(
                "notice", lambda each, by=sender: (each["sender"], each["version"]) == (by, 0)
            )


@pytest.fixture
def watched(site):
    """A solo run and its watcher on the other process, once the two processes have met."""
    player = site.one.player()
    with redis.from_url(site.redis.url) as client:
        tap = Wiretap(client, player.new_room(solo=True))
        socket = player.join(tap.code)
        socket.send("start")
        socket.phase("running")
        tap.playing = tap.next("notice")["sender"]
        watcher = site.other.visitor().join(tap.code)
        tap.watching = tap.next("notice", lambda each: each["sender"] != tap.playing)["sender"]
        tap.await_greetings(tap.playing, tap.watching)
        yield socket, watcher, tap


def test_news_comes_over_redis_and_not_only_by_catching_up(watched):
    socket, watcher, tap = watched
    attempt = socket.attempt["id"]
    assert tap.subscribers() == 2
    socket.play(["AC"])
    assert b'"position":"CAA"' in tap.next("boards")["boards"]

    # A board that is in no database can have come only by Redis.
    tap.client.publish(tap.group, "unreadable")
    tap.publish({"type": "boards", "boards": "of another release"})
    boards = [[tap.code, attempt, {"position": "CBA", "seq": 2}]]
    tap.publish({"type": "boards", "boards": json.dumps(boards)})
    watcher.until(lambda: watcher.seen_seq(attempt) == 2)

    watcher.close()
    until(lambda: tap.subscribers() == 1)


def test_a_process_that_was_forgotten_makes_itself_known_again(watched):
    socket, watcher, tap = watched
    tap.publish(
        {"type": "notice", "sender": tap.watching, "code": tap.code, "version": 0, "follows": False}
    )
    # Two, in case the first is shared before that is heard.
    for seq, move in enumerate(["AC", "AB"], 1):
        socket.play([move], seq)
    watcher.until(lambda: watcher.seen_seq(socket.attempt["id"]) == 2)
    tap.await_greetings(tap.watching, tap.playing)
    socket.play(["CB"], 3)
    assert tap.next("boards", lambda each: b'"BBA"' in each["boards"])["to"] == tap.watching

"""Listening in on what the processes say to each other."""

import json

import msgpack

from tests.support.waiting import until

GROUP = "hanoi:0:__group__processes"


def news_in(published):
    return json.loads(msgpack.unpackb(published["data"])["json"])


class Wiretap:
    """Follows the news of one room."""

    def __init__(self, client, code):
        self.client, self.code = client, code
        # The two processes' channels.
        self.playing = self.watching = None
        self._pubsub = client.pubsub()
        self._pubsub.psubscribe("hanoi:0:*")
        until(self._pubsub.get_message)

    def publish(self, **news):
        self.client.publish(GROUP, msgpack.packb({"type": "news", "json": json.dumps(news)}))

    def next(self, kind, condition=lambda *_: True):
        """Who sent, and who was sent, the next of the room's notices or boards that fits."""

        def find():
            while published := self._pubsub.get_message():
                news = news_in(published) if self.code.encode() in published["data"] else {}
                for code, *about in news.get(kind, ()):
                    if code == self.code and condition(news["sender"], *about):
                        return news["sender"], published["channel"].decode()
            return None

        return until(find)

    def await_greetings(self, *senders):
        """Notices that bring no version, and only make their senders known."""
        for sender in senders:
            self.next("notices", lambda by, version, _, sender=sender: (by, version) == (sender, 0))

    def await_board(self, position):
        """Returns the channel that it was sent to."""
        return self.next("boards", lambda _, __, board: board["position"] == position)[1]

"""Channels as its tutorial teaches it: a JSON consumer, an ORM write per move, and group_send."""

from pathlib import Path
from typing import Any

import django
from django.conf import settings

from bench.baselines.daphne_runner import run_on_daphne
from hanoi_site.configuration import sqlite

settings.configure(
    DATABASES={"default": sqlite(Path("textbook.sqlite3"))},
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
)
django.setup()

from channels.generic.websocket import AsyncJsonWebsocketConsumer  # noqa: E402
from django.db import connection, models  # noqa: E402

from game.engine.puzzle import tower  # noqa: E402
from game.engine.rules import Illegal, play  # noqa: E402

PUZZLE = tower(10)


class RaceConsumer(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        self.room = self.scope["path"].rsplit("/", 1)[1]
        self.position = PUZZLE.start
        await self.channel_layer.group_add(self.room, self.channel_name)
        await self.accept()
        await self.send_json({"type": "state"})

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.room, self.channel_name)

    async def receive_json(self, content: Any, **_: Any) -> None:
        attempt, seq = content["attempt"], content["seq"]
        position = play(PUZZLE, self.position, content["move"])
        if isinstance(position, Illegal):
            await self.send_json({"type": "reject", "attempt": attempt, "seq": seq})
            return
        self.position = position
        await StoredMove(attempt=attempt, seq=seq, move=content["move"], t=content["t"]).asave()
        await self.send_json({"type": "ack", "attempt": attempt, "seq": seq})
        board = {"id": attempt, "seq": seq, "position": position}
        await self.channel_layer.group_send(self.room, {"type": "progress", "attempts": [board]})

    async def progress(self, event: dict[str, Any]) -> None:
        await self.send_json(event)


class StoredMove(models.Model):
    attempt = models.IntegerField()
    seq = models.IntegerField()
    move = models.CharField(max_length=2)
    t = models.IntegerField()

    class Meta:
        app_label = "textbook"

    def __str__(self) -> str:
        return f"move {self.seq} of attempt {self.attempt}"


if __name__ == "__main__":
    with connection.schema_editor() as schema:
        schema.create_model(StoredMove)
    run_on_daphne(RaceConsumer.as_asgi)

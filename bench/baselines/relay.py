"""The floor: a bare ASGI application that passes each move on. No rules, no storage."""

import json
from collections import defaultdict
from typing import Any

from bench.baselines.daphne_runner import run_on_daphne

rooms: defaultdict[str, list[Any]] = defaultdict(list)


async def application(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    room = rooms[scope["path"]]
    room.append(send)
    await send({"type": "websocket.send", "text": '{"type":"state"}'})
    while (event := await receive())["type"] == "websocket.receive":
        move = json.loads(event["text"])
        ack = {"type": "ack", "attempt": move["attempt"], "seq": move["seq"]}
        board = {"id": move["attempt"], "seq": move["seq"], "move": move["move"]}
        progress = json.dumps({"type": "progress", "attempts": [board]})
        for member in room:
            text = json.dumps(ack) if member is send else progress
            await member({"type": "websocket.send", "text": text})
    room.remove(send)


if __name__ == "__main__":
    run_on_daphne(lambda: application)

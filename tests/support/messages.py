"""Every frame that a test receives, by a socket or in a browser, is read here."""

from functools import lru_cache
from typing import get_args

from pydantic import TypeAdapter
from pydantic_core import from_json

from game.realtime.server_messages import Ack, AckWithBoard, ServerMessage, State

MODELS = {model.model_fields["type"].default: model for model in get_args(ServerMessage)}
_you = TypeAdapter(State.model_fields["you"].annotation)


def checked(frame):
    """The message in a frame, which must have exactly the fields and types of its model."""
    # A hundred sockets get each state but for its last field, and it is read once for them all.
    shared, is_state, you = frame.rpartition(',"you":')
    if not is_state:
        return _read(frame)
    return {**_read_once(shared + ',"you":null}'), "you": _you.validate_json(you.removesuffix("}"))}


def _read(frame):
    message = from_json(frame)
    model = MODELS[message["type"]]
    if message["type"] == "ack":
        model = AckWithBoard if "position" in message else Ack
    model.model_validate_json(frame)
    return message


_read_once = lru_cache(maxsize=256)(_read)

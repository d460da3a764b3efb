"""Every frame that a test receives, by a socket or in a browser, is read here."""

from typing import get_args

from pydantic_core import from_json

from game.realtime.server_messages import Ack, AckWithBoard, ServerMessage

MODELS = {model.model_fields["type"].default: model for model in get_args(ServerMessage)}


def checked(frame):
    """The message in a frame, which must have exactly the fields and types of its model."""
    message = from_json(frame)
    model = MODELS[message["type"]]
    if message["type"] == "ack":
        model = AckWithBoard if "position" in message else Ack
    model.model_validate_json(frame)
    return message

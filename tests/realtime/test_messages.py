"""The models that every received frame is held to: that they bite, and that the docs agree."""

import json
import re
from dataclasses import fields

import pytest
from pydantic import ValidationError

from game.realtime import server_messages
from tests.support.client import start_solo
from tests.support.messages import checked
from tests.support.programs import ROOT

BREAKS = {
    "a field too many": lambda state: state["race"].update(secret=1),
    "a field too few": lambda state: state["players"][0].pop("wins"),
    "a number as text": lambda state: state.update(version="1"),
    "an unknown status": lambda state: state["race"]["attempts"][0].update(status="asleep"),
    "a player with more": lambda state: state["race"]["attempts"][0]["player"].update(email=""),
    "nobody's id": lambda state: state.update(you=7),
}


@pytest.mark.parametrize("spoil", BREAKS.values(), ids=BREAKS)
def test_a_frame_that_strays_from_its_model_fails_the_test_that_gets_it(server, spoil):
    state = json.loads(json.dumps(start_solo(server.player()).state))
    assert checked(json.dumps(state, separators=",:")) == state
    spoil(state)
    with pytest.raises(ValidationError):
        checked(json.dumps(state, separators=",:"))


def test_the_protocols_page_names_every_message_field_and_close_code():
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    names = {str(code.value) for code in server_messages.Close}
    names |= {field.name for field in fields(server_messages.PlacedResult)}
    for model in vars(server_messages).values():
        if isinstance(model, type) and issubclass(model, server_messages.Strict):
            names |= model.model_fields.keys()
            names |= {field.default for name, field in model.model_fields.items() if name == "type"}
    assert {"4408", "heartbeat", "timed_on_arrival"} < names
    assert names - set(re.findall(r"[`|] ?(\w+) ?(?=[`|])", page)) == set()

import json

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.client import gather, start_solo


def move(**fields):
    return json.dumps({"type": "move", "attempt": 1, "seq": 1, "move": "AC", "t": 0, **fields})


BAD_FRAMES = {
    "malformed": [
        *["", "{", "null", "7", "[]", "{}", '"move"', '{"type": "move"}', b"{}", b"\xff\x00"],
        "[" * 2000 + "]" * 2000,
        '{"type": "ping", "x": ' + '{"x":' * 600 + "1" + "}" * 601,
        '{"type": "ping", "sent": ' + "9" * 4000 + "}",
        '{"type": "remove", "player_id": "\\ud800"}',
        '{"type": "mode", "mode": "classic-64"}',
        '{"type": "start", "key": "\\u0000"}',
        '{"type": "lock", "locked": "yes"}',
        *[move(seq=seq) for seq in (0, -1, 2**31, 1.5, "1", True, None)],
        *[move(t=t) for t in (-1, 2**31, float("nan"), float("inf"))],
        *[move(move=text) for text in ("", "A", "ACB", "ac", "AC\n", "ÄÖ", ["A", "C"])],
        *[move(attempt=-1), move(attempt=2**64), move(before="A" * 65)],
    ],
    "unknown_type": ['{"type": "win"}', '{"type": 7}', '{"type": ["move"]}'],
    "too_large": [move(padding="x" * 4096), "[" * 60_000],
}


@pytest.mark.parametrize("code", BAD_FRAMES)
def test_a_bad_frame_gets_a_coded_refusal_and_play_goes_on(server, code):
    socket = start_solo(server.player())
    for frame in BAD_FRAMES[code]:
        socket.connection.send(frame)
        error = socket.expect("error")
        assert (error["code"], bool(error["message"])) == (code, True), frame[:80]
    assert socket.fresh_state()["version"] == socket.heard[1]["version"]
    assert socket.solve()["moves"] == 7


@pytest.mark.parametrize(
    ("frame", "close_code"),
    [
        pytest.param("x" * 70_000, 1009, id="oversized"),
        pytest.param(["x" * 40_000] * 2, 1009, id="oversized in fragments"),
        pytest.param(b"\xff\xfe", 1007, id="text that is not UTF-8"),
    ],
)
def test_a_frame_that_cannot_be_read_closes_only_its_own_socket(server, frame, close_code):
    host, guest = gather([server.player(), server.player()])
    guest.send_until_closed([frame])
    assert guest.close_code() == close_code
    host.expect_drop_of(guest.state["you"])


@pytest.mark.parametrize(
    "origin",
    [None, "null", "http://evil.example", "http://127.0.0.1:1", "https://127.0.0.1:{port}"],
)
def test_another_sites_page_cannot_open_a_socket(server, origin):
    (host,) = gather([server.player()])
    origin = origin and origin.format(port=server.port)
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        server.player().connect(host.state["code"], origin=origin)
    assert len(host.fresh_state()["players"]) == 1


@pytest.mark.parametrize("code", ["AAAAA", "%00", "%F0%9F%97%BC", "B" * 2000], ids=range(4))
def test_an_unknown_room_is_closed_before_any_state(server, code):
    for person in server.player(), server.visitor():
        socket = person.connect(code)
        assert (socket.close_code(), socket.heard) == (4404, [])


def test_an_unknown_path_is_refused(server):
    with pytest.raises(InvalidStatus, match="403"):
        server.player().connect("BCDFG/more")


def test_a_forged_session_only_watches(server):
    code = server.player().new_room()
    forger = server.visitor()
    forger.http.cookies["sessionid"] = "x" * 32
    assert forger.join(code).state["you"] is None

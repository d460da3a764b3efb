import pytest

from tests.support.client import gather, start_solo
from tests.support.server import REAL_COUNTDOWN
from tests.support.towers import shortest_solution


@pytest.mark.parametrize(
    ("mode", "optimal"),
    [("scramble-5", 20), ("fourpeg-5", 13), ("adjacent-3", 26), ("cyclic-3", 21)],
)
def test_each_kind_is_played_and_ranked(server, mode, optimal):
    player = server.player()
    socket = start_solo(player, mode)
    assert socket.attempt["remaining"] == optimal
    assert {"moves": optimal, "optimal": optimal, "ranked": True}.items() <= socket.solve().items()
    assert player.leaderboard(mode)["me"]["moves"] == optimal


@pytest.mark.parametrize("mode", ["adjacent-2", "cyclic-2"])
def test_a_move_against_the_rule_is_not_allowed(server, mode):
    socket = start_solo(server.player(), mode)
    socket.move(1, "AC")
    assert socket.expect("reject")["code"] == "not_allowed"


def test_a_scramble_is_secret_until_go_and_then_the_same_for_all(own_server):
    server = own_server(constants=REAL_COUNTDOWN)
    players = [server.player() for _ in range(3)]
    host, rival, quitter = gather(players, "scramble-4")
    host.send("start")
    quitter.phase("countdown")
    quitter.send("resign")
    assert host.phase("running")["race"]["puzzle"] == rival.phase("running")["race"]["puzzle"]
    assert players[2].api("GET", f"runs/{quitter.attempt['id']}").status_code == 404

    countdowns = [each["race"] for each in rival.heard if each.get("phase") == "countdown"]
    assert {race["puzzle"] for race in countdowns} == {None}
    boards = [each for race in countdowns for each in race["attempts"]]
    assert {(each["position"], each["remaining"]) for each in boards} == {(None, None)}


def test_a_solo_scrambles_clock_begins_when_it_is_revealed(server):
    socket = start_solo(server.player(), "scramble-7")
    assert socket.attempt["began_at"] == socket.state["race"]["starts_at"]


def test_a_hint_is_the_best_move_from_the_committed_board_and_unranks_the_run(server):
    player = server.player()
    socket = start_solo(player)
    socket.move(1, "AB")
    socket.send("hint", attempt=socket.attempt["id"])
    plan = [{"disk": 3, "to": "C"}, {"disk": 2, "to": "B"}, {"disk": 1, "to": "C"}]
    hint = {"seq": 1, "position": "BAA", "move": "BC", "plan": plan}
    assert hint.items() <= socket.expect("hint").items()
    result = socket.solve(shortest_solution(socket.state["race"]["puzzle"], "BAA"), first_seq=2)
    assert (result["unranked_reason"], player.leaderboard()["me"]) == ("hinted", None)

    socket.send("start")
    socket.phase("running")
    assert socket.solve()["ranked"]


def test_a_race_has_no_hints_and_no_practice(own_server):
    server = own_server(constants=REAL_COUNTDOWN)
    player = server.player()
    done = start_solo(player)
    done.solve()
    [socket] = gather([player])
    socket.send("start", retry={"attempt": done.attempt["id"], "seq": 2})
    socket.send("start")
    socket.phase("countdown")
    socket.send("hint", attempt=socket.attempt["id"])
    assert [socket.expect("error")["code"] for _ in range(2)] == ["solo_only"] * 2


def test_a_daily_puzzle_is_not_practised_on_a_bad_day(server):
    socket = start_solo(server.player())
    for day, code in {
        "2999-01-01": "daily_open",
        "0001-01-01": "no_such_run",
        "2026-02-30": "malformed",
        20_000: "malformed",
    }.items():
        socket.send("start", retry={"day": day})
        assert socket.expect("error")["code"] == code


def test_a_scramble_retried_from_its_start_is_practice(server):
    socket = start_solo(server.player(), "scramble-4")
    socket.solve()
    puzzle, run = socket.state["race"]["puzzle"], socket.attempt["id"]
    socket.send("start", retry={"attempt": run, "seq": 10})
    assert socket.expect("error")["code"] == "no_such_run"
    socket.send("start", retry={"attempt": run, "seq": 0})
    assert socket.phase("running")["race"]["puzzle"] == puzzle
    assert socket.solve()["unranked_reason"] == "practice"


def test_the_daily_puzzle_gives_nothing_away_and_cannot_be_watched_or_restarted(server):
    player = server.player()
    code = player.api("POST", "daily").json()["code"]
    socket = player.join(code)
    assert socket.state["race"] is None
    socket.send("start")
    moves = shortest_solution(socket.phase("running")["race"]["puzzle"])
    socket.play(moves[:5])
    for kind in ("start", "hint"):
        socket.send(kind, attempt=socket.attempt["id"])
    assert [socket.expect("error")["code"] for _ in range(2)] == ["one_attempt", "solo_only"]
    socket.send("resign")
    socket.send("ready")
    socket.send("start")
    socket.expect("error", code="one_attempt")
    assert socket.fresh_state()["phase"] == "finished"

    running = [each["race"] for each in socket.heard if each.get("phase") == "running"]
    boards = [board for each in (*running, *socket.heard) for board in each.get("attempts", ())]
    acks = [each for each in socket.heard if each["type"] == "ack"]
    assert {each["remaining"] for each in (*boards, *acks)} == {None}
    for watcher in (server.visitor().connect(code), server.player().connect(code)):
        assert (watcher.close_code(), watcher.state) == (4404, None)

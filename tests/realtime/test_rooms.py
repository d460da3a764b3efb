from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic_core import to_json

from game.racing.room import MAX_PLAYERS
from tests.support.client import MS_PER_MOVE, gather, start_race
from tests.support.records import bring_forward
from tests.support.towers import solution


def test_a_guest_or_a_watcher_cannot_run_the_room(server):
    host, guest = gather([server.player(), server.player()])
    watcher = server.visitor().join(host.state["code"])
    before = host.fresh_state()
    for kind in "start", "mode", "end", "lock", "remove", "readmit", "host":
        for socket, code in (guest, "not_host"), (watcher, "not_a_player"):
            socket.send(kind, mode="classic-5", player_id=before["host"])
            assert socket.expect("error")["code"] == code
    assert {**host.fresh_state(), "now": 0} == {**before, "now": 0}


def test_a_latecomer_watches_live_and_is_seated_in_the_next_race(server):
    (host,) = start_race([server.player()])
    host.play(["AC"])
    late = server.player().join(host.state["code"])
    assert [each["position"] for each in late.state["race"]["attempts"]] == ["CAA"]
    host.play(["AB"], first_seq=2)
    board = {"id": host.attempt["id"], "seq": 2, "position": "CBA", "remaining": 5}
    late.expect("progress", attempts=[board])

    host.play(solution(3)[2:], first_seq=3)
    late.phase("finished")
    host.send("ready")
    late.send("ready")
    late.state_where(lambda state: len(state["race"]["attempts"]) == 2)
    assert late.attempt["position"] == "AAA"


def test_a_drop_is_seen_by_rivals_and_forfeits_nothing(server):
    ada, ben = players = server.player(), server.player()
    host, guest = start_race(players)
    guest.play(solution(3)[:3])
    guest.close()
    host.expect_drop_of(ben.id)
    host.solve()
    assert host.fresh_state()["phase"] == "running"

    back = ben.join(host.state["code"])
    assert (back.attempt["id"], back.attempt["seq"]) == (guest.attempt["id"], 3)
    assert back.solve(ms_per_move=60_000)["place"] == 2
    back.phase("finished")
    assert (back.member(ada.id)["wins"], back.member(ben.id)["wins"]) == (1, 0)


def test_a_guest_stands_in_until_an_absent_host_is_back(server):
    ada, ben = players = server.player(), server.player()
    host, guest = gather(players)
    code = host.state["code"]
    host.close()
    guest.expect_drop_of(ada.id)
    assert (guest.state["host"], guest.state["stands_in_for"]) == (ada.id, None)
    bring_forward(server, code, "host_until")
    guest.state_where(lambda state: (state["host"], state["stands_in_for"]) == (ben.id, ada.id))
    guest.send("start")
    guest.state_where(lambda state: state["race"])
    back = ada.join(code)
    assert (back.state["host"], back.state["stands_in_for"]) == (ada.id, None)


def test_a_room_that_is_handed_over_stays_so(server):
    ada, ben = players = server.player(), server.player()
    host, guest = gather(players)
    host.send("host", player_id=ben.id)
    guest.state_where(lambda state: state["host"] == ben.id)
    assert ada.join(host.state["code"]).state["host"] == ben.id


def test_a_removed_player_is_listed_and_can_be_let_back(server):
    host, guest = gather([server.player(), ben := server.player("Ben")])
    host.send("remove", player_id=ben.id)
    state = guest.state_where(lambda state: not state["you"])
    assert state["removed"] == [{"id": ben.id, "name": "Ben", "kind": "guest"}]
    host.send("readmit", player_id=ben.id)
    guest.state_where(lambda state: not state["removed"])
    guest.send("join")
    guest.state_where(lambda state: state["you"] == ben.id)


def test_a_vote_can_be_withdrawn(server):
    host, guest = start_race([server.player(), server.player()])
    host.send("end")
    assert guest.phase("finished")["race"]["ended_by_host"]
    guest.send("ready")
    host.state_where(lambda state: state["rematch_at"])
    guest.send("ready", ready=False)
    host.state_where(lambda state: not state["rematch_at"])
    host.send("ready")
    assert host.fresh_state()["phase"] == "finished"


def test_the_time_limit_ends_a_race_and_a_majority_gets_its_rematch(server):
    host, guest, idler = sockets = start_race([server.player() for _ in range(3)])
    code, first_race = host.state["code"], host.state["race"]["id"]
    for socket in sockets:
        socket.play(["AC"])
    bring_forward(server, code, "ends_at")
    idler.phase("finished")
    assert idler.attempt["status"] == "timed_out"

    host.send("ready")
    guest.send("ready")
    idler.state_where(lambda state: state["rematch_at"])
    bring_forward(server, code, "rematch_at")
    idler.state_where(lambda state: state["race"]["id"] != first_race)
    assert idler.attempt["status"] == "playing"


def test_votes_and_a_start_at_the_same_moment_make_one_race(server):
    host, guest = gather([server.player(), server.player()])
    host.send("start")
    host.send("end")
    guest.phase("finished")
    guest.send("ready")
    host.send("ready")
    host.send("start")
    host.fresh_state()
    guest.fresh_state()
    races = "SELECT count(*) FROM game_race JOIN game_room ON room_id = game_room.id WHERE code = ?"
    assert server.sql(races, host.state["code"]) == [(2,)]


def test_the_link_leads_to_the_room_three_rematches_later_however_it_is_typed(server):
    (host,) = gather([server.player()])
    for _ in range(4):
        host.send("start")
        host.send("end")
    code = host.fresh_state()["code"]
    late = server.player().join(f"{code[:2]}%20{code[2:]}".lower())
    assert late.state["race"]["id"] == host.state["race"]["id"]


@pytest.mark.parametrize("refusal", ["locked", "removed"])
def test_someone_kept_out_is_told_why_and_can_watch(server, refusal):
    (host,) = gather([server.player()])
    code, outsider = host.state["code"], server.player()
    if refusal == "removed":
        seated = outsider.join(code)
        host.send("remove", player_id=outsider.id)
        seated.state_where(lambda state: state["you"] is None)
    else:
        host.send("lock")
        host.fresh_state()
    socket = outsider.join(code)
    assert (socket.expect("error")["code"], socket.state["you"]) == (refusal, None)
    host.send("mode", mode="classic-6")
    socket.state_where(lambda state: state["mode"] == "classic-6")


def test_a_player_can_sit_out_leave_and_come_back(server):
    host, guest = gather([server.player(), server.player()])
    guest.send("sit_out")
    guest.fresh_state()
    host.send("start")
    assert len(host.fresh_state()["race"]["attempts"]) == 1
    guest.send("leave")
    assert guest.fresh_state()["you"] is None
    guest.send("join")
    assert len(guest.fresh_state()["players"]) == 2


def test_watchers_take_no_seat(server):
    (host,) = gather([server.player()])
    code = host.state["code"]
    watchers = server.visitor().join(code), server.player().join(code, "?watch=1")
    assert [watcher.state["you"] for watcher in watchers] == [None, None]
    assert len(host.fresh_state()["players"]) == 1


def test_a_change_that_was_never_announced_still_arrives(server):
    (host,) = gather([server.player()])
    change = "UPDATE game_room SET mode = 'classic-8', version = version + 1 WHERE code = ?"
    server.sql(change, host.state["code"])
    assert host.state_where(lambda state: state["mode"] != "classic-3")["mode"] == "classic-8"


def test_the_server_sends_heartbeats_and_answers_pings_with_its_clock(server):
    (socket,) = gather([server.player()])
    beat = socket.expect("heartbeat")
    socket.send("ping", sent=42)
    assert socket.expect("pong", sent=42)["now"] >= beat["now"] >= socket.state["now"]


def test_a_hundred_join_at_once_from_one_address_and_race(own_server):
    server = own_server()
    (host,) = gather([server.player()])
    code = host.state["code"]

    def arrive(visitor):
        assert visitor.http.get(f"/r/{code}").status_code == 200
        return visitor.named("🐢" * 24).join(code)

    with ThreadPoolExecutor(MAX_PLAYERS) as pool:
        sockets = [host, *pool.map(arrive, [server.visitor() for _ in range(MAX_PLAYERS - 1)])]
    server.player().join(code).expect("error", code="room_full")
    host.send("series", races=3)
    host.send("start")
    # In one thread: a hundred that all parse states would starve those that answer pings.
    host.phase("running")
    for seq, move in enumerate(solution(3), 1):
        for socket in sockets:
            attempt = host.attempt_of(socket.state["you"])["id"]
            socket.send("move", attempt=attempt, seq=seq, move=move, t=seq * MS_PER_MOVE)

    attempts = host.phase("finished")["race"]["attempts"]
    assert sorted(each["result"]["place"] for each in attempts) == list(range(1, MAX_PLAYERS + 1))
    # More than a client may send.
    assert len(to_json(host.state)) > 65_536
    for socket in sockets:
        assert socket.phase("finished")["race"]["attempts"] == attempts
        socket.expect("ack", seq=7)
        versions = [each["version"] for each in socket.heard if each["type"] == "state"]
        assert versions == sorted(versions)
        # Kept for all hundred, the states would keep the garbage collector busy.
        socket.forget()
    assert "Traceback" not in server.log

from concurrent.futures import ThreadPoolExecutor

from tests.support.client import gather, start_solo
from tests.support.towers import DETOUR


def opponent_in(socket):
    return socket.state["race"]["attempts"][-1]


def test_a_computer_is_seen_to_play_and_reaches_no_leaderboard(server):
    players = [server.player(), server.player()]
    host, guest = gather(players, "fourpeg-4")
    guest.send("add_computer", level=4)
    assert guest.expect("error")["code"] == "not_host"
    host.send("add_computer", level=4)
    host.send("start")
    guest.phase("running")
    result = guest.until(lambda: opponent_in(guest)["result"])

    computer = opponent_in(guest)
    assert (computer["player"]["kind"], result["moves"], result["ranked"]) == ("computer", 9, False)
    boards = [board for each in guest.heard for board in each.get("attempts", ())]
    assert any(board["id"] == computer["id"] and 0 < board["seq"] < 9 for board in boards)
    entries = players[0].leaderboard("fourpeg-4")["entries"]
    assert computer["player"] not in [each["player"] for each in entries]
    assert len(players[0].api("GET", f"runs/{computer['id']}").json()["moves"]) == 9
    assert players[0].api("POST", f"runs/{computer['id']}/rooms").status_code == 404


def test_a_removed_computer_is_the_one_that_comes_back(server):
    [host] = gather([server.player()])
    host.send("add_computer", level=1)
    computer = host.fresh_state()["players"][1]
    host.send("remove", player_id=computer["id"])
    assert len(host.fresh_state()["players"]) == 1
    host.send("add_computer", level=1)
    assert host.fresh_state()["players"][1] == computer


def test_a_ghost_repeats_its_run_and_a_tower_raced_against_it_is_ranked(server):
    original = start_solo(server.player("Ada"))
    time_ms = original.solve(DETOUR, ms_per_move=10_000)["time_ms"]
    friend = server.visitor()
    socket = friend.join(friend.api("POST", f"runs/{original.attempt['id']}/rooms").json()["code"])
    socket.send("start")
    socket.phase("running")
    assert {"place": 1, "ranked": True}.items() <= socket.solve().items()
    socket.phase("finished")
    ghost = opponent_in(socket)
    assert (ghost["player"]["name"], ghost["player"]["kind"]) == ("Ada", "ghost")
    assert (ghost["result"]["moves"], ghost["result"]["time_ms"]) == (8, time_ms)


def test_people_who_ask_for_a_race_at_the_same_instant_meet_in_one_room(own_server):
    server = own_server()
    players = [server.player() for _ in range(6)]
    with ThreadPoolExecutor(len(players)) as pool:
        codes = set(pool.map(lambda each: each.api("POST", "matches").json()["code"], players))
    [code] = codes
    sockets = [player.join(code) for player in players]
    sockets[0].send("start")
    assert sockets[0].expect("error")["code"] == "not_host"
    assert sockets[-1].phase("running")["host"] is None

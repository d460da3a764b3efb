"""Any process serves any player."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from game.rate_limits import Rate
from tests.support.client import gather, start_race, start_solo
from tests.support.towers import DETOUR, solution
from tests.support.waiting import until


def test_a_race_split_across_processes_has_one_outcome(site):
    ada, ben = site.one.player("Ada"), site.other.player("Ben")
    here, there = sockets = start_race([ada, ben])
    here.play(solution(3)[:2])
    there.until(lambda: there.seen_seq(here.attempt["id"]) == 2)
    here.play(solution(3)[2:], first_seq=3)
    there.solve(DETOUR, ms_per_move=10_000)

    finals = [socket.phase("finished") for socket in sockets]
    assert finals[0]["race"] == finals[1]["race"]
    assert [here.attempt["result"]["place"], there.attempt["result"]["place"]] == [1, 2]
    assert [each["wins"] for each in finals[1]["players"]] == [1, 0]
    assert ada.leaderboard()["entries"] == ben.leaderboard()["entries"]

    for socket in sockets:
        socket.send("ready")
    rematches = [socket.phase("running")["race"]["id"] for socket in sockets]
    assert rematches[0] == rematches[1] != finals[0]["race"]["id"]


def test_two_tabs_on_two_processes_cannot_both_make_a_move(site):
    ada = site.one.player()
    tab = start_solo(ada)
    other_tab = site.switch(ada, site.other).join(tab.state["code"])
    tab.play(["AC"])
    other_tab.play(["AC"])

    tab.move(2, "AB")
    other_tab.move(2, "CB")
    answers = [
        each.until(lambda each=each: [m["type"] for m in each.heard if m.get("seq") == 2])
        for each in (tab, other_tab)
    ]
    assert sorted(answers) == [["ack"], ["reject"]]
    assert site.one.sql("SELECT seq FROM game_attempt WHERE id = ?", tab.attempt["id"]) == [(2,)]


def test_a_player_is_connected_while_any_process_has_a_socket_of_theirs(site):
    ada, ben = site.one.player(), site.one.player()
    host, first_tab = gather([ada, ben])
    second_tab = site.switch(ben, site.other).join(host.state["code"])
    first_tab.close()
    until(
        lambda: (
            site.one.sql("SELECT count(*) FROM game_connection WHERE player_id = ?", ben.id)
            == [(1,)]
        )
    )
    host.fresh_state()
    assert host.member(ben.id)["connected"]
    second_tab.close()
    host.until(lambda: not host.member(ben.id)["connected"])


def test_a_rename_on_one_process_reaches_a_room_on_the_other(site):
    ada = site.one.player("Ada")
    (socket,) = gather([ada])
    site.switch(ada, site.other).named("Countess")
    socket.until(lambda: socket.member(ada.id)["name"] == "Countess")


def test_a_rate_limit_is_spent_once_across_processes(site):
    ada = site.one.player()
    browsers = [ada, site.switch(ada, site.other)]
    allowed = Rate.RENAMES.limit.amount
    answers = [browsers[n % 2].api("PUT", "me", {"name": f"Ada {n}"}) for n in range(allowed + 2)]
    assert [each.status_code for each in answers] == [200] * allowed + [429, 429]


def test_an_address_has_a_most_new_sockets_a_minute_across_processes(site):
    ada = site.one.player()
    code = ada.new_room()
    with redis.from_url(site.redis.url) as client:
        # So that the minute begins now.
        client.flushdb()
        ada.join(code)
        (counter,) = client.keys("*SOCKETS*")
        client.set(counter, Rate.SOCKETS.limit.amount)
        try:
            site.other.visitor().connect(code).expect("error", code="rate_limited")
        finally:
            client.delete(counter)


def test_players_who_finish_and_rename_at_once_in_crossed_rooms_do_not_deadlock(site):
    players = [site.servers[n % 2].player() for n in range(4)]
    with ThreadPoolExecutor(12) as threads:
        rooms = list(threads.map(start_race, [players, players[::-1]]))
        finishes = [threads.submit(socket.solve) for room in rooms for socket in room]
        renames = [threads.submit(player.named, "Renamed") for player in players]
        for work in finishes + renames:
            work.result()
    for room in rooms:
        assert len({str(socket.phase("finished")["race"]["id"]) for socket in room}) == 1
    assert not [server for server in site.servers if "deadlock" in server.log]


@pytest.mark.parametrize(
    "path", ["/r/%00", "/join?code=%00", "/api/v1/leaderboards/%00", f"/r/{'B' * 5_000}"], ids=len
)
def test_a_name_that_postgresql_cannot_hold_is_not_found(site, path):
    assert site.one.player().http.get(path).status_code == 404


@pytest.mark.parametrize("key", [r'"abcdefgh\000"', "k" * 3_000], ids=["nul", "long"])
def test_a_session_key_that_postgresql_cannot_hold_is_nobodys(site, key):
    code = site.one.player().new_room()
    visitor = site.one.visitor()
    answer = visitor.http.get("/api/v1/me", headers={"Cookie": f"sessionid={key}"})
    assert answer.json() == {"player": None}
    visitor.http.cookies.clear()
    visitor.http.cookies["sessionid"] = key
    assert visitor.join(code).state["you"] is None


def test_text_with_a_nul_is_cleaned_or_refused_before_postgresql_sees_it(site):
    ada = site.one.player("A\0da")
    assert ada.api("GET", "me").json()["player"]["name"] == "Ada"
    assert ada.api("POST", "rooms", {"mode": "classic-3\0"}).status_code == 422
    socket = start_solo(ada)
    socket.send("start", key="\0")
    socket.expect("error", code="malformed")
    socket.move(1, "AC", before="\0")
    socket.expect("reject", code="out_of_order")
    socket.move(2**31 - 1, "AC", attempt=2**53 - 1, t=0)
    socket.expect("reject", code="not_yours")
    socket.move(1, "AC", t=2**31 - 1)
    socket.expect("ack", seq=1)

"""Matching, opponents, ratings, the daily puzzle and accounts come out as on one process."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
from django.conf import settings

from tests.support.client import PASSWORD, gather, start_race
from tests.support.towers import solution
from tests.support.waiting import until


def test_people_who_ask_different_processes_for_a_race_meet_in_one(site):
    players = [site.servers[n % 2].player() for n in range(6)]
    with ThreadPoolExecutor(len(players)) as threads:
        [code] = set(threads.map(lambda each: each.api("POST", "matches").json()["code"], players))
    sockets = [player.join(code) for player in players[:2]]
    here, there = (socket.phase("running")["race"] for socket in sockets)
    assert (here["id"], here["puzzle"]) == (there["id"], there["puzzle"])
    query = "SELECT count(*) FROM game_race, game_room r WHERE room_id = r.id AND code = ?"
    assert site.one.sql(query, code) == [(1,)]


def test_a_computer_plays_one_run_that_both_processes_show(site):
    sockets = gather([site.one.player(), site.other.player()], "fourpeg-4")
    sockets[0].send("add_computer", level=4)
    sockets[0].send("start")
    runs = []
    for socket in sockets:
        socket.phase("running")
        socket.until(lambda socket=socket: socket.state["race"]["attempts"][-1]["result"])
        runs.append(socket.state["race"]["attempts"][-1])
    assert runs[0] == runs[1]
    assert (runs[0]["player"]["kind"], runs[0]["seq"]) == ("computer", 9)
    for socket in sockets:
        boards = [board for each in socket.heard for board in each.get("attempts", ())]
        assert runs[0]["id"] in {board["id"] for board in boards}


def test_a_handicap_a_series_and_reactions_reach_both_processes(site):
    here, there = sockets = gather([site.one.player(), site.other.player()], "classic-4")
    here.send("series", races=3)
    here.send("handicap", handicap="auto")
    there.state_where(lambda state: state["handicap"] == "auto")
    there.send("disks", disks=3)
    here.state_where(lambda state: [each["disks"] for each in state["players"]] == [4, 3])
    here.send("start")
    assert [socket.phase("running")["race"]["puzzle"]["optimal"] for socket in sockets] == [15, 7]

    there.play(solution(3)[:2])
    boards = here.expect("progress")["attempts"]
    assert [(each["seq"] + each["remaining"], len(each["position"])) for each in boards] == [(7, 3)]
    there.solve(ms_per_move=1_000)
    there.send("react", emoji="🎉")
    here.expect("reaction", player=there.state["you"], emoji="🎉")
    here.solve(ms_per_move=2_000)
    for state in (socket.phase("finished") for socket in sockets):
        assert [each["disks"] for each in state["players"]] == [3, 4]
        assert state["series"]["standings"][0] == {"player": there.state["you"], "points": 2}


def test_two_rated_races_that_end_at_once_are_rated_one_after_the_other(site):
    ada, ben = site.one.visitor().registered("Ava"), site.other.visitor().registered("Bo")
    with ThreadPoolExecutor() as threads:
        races = list(threads.map(start_race, [[ada, ben], [ben, ada]]))
    for winner, _ in races:
        winner.solve()

    with psycopg.connect(site.one.environment["DATABASE_URL"]) as holder:
        # Stops both last finishes halfway, each holding whatever it has locked by then.
        holder.execute("LOCK game_result IN SHARE MODE")
        for _, loser in races:
            for seq, move in enumerate(solution(3), 1):
                loser.move(seq, move, t=seq * 10_000)
        waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        until(lambda: site.one.sql(waiting) == [(2,)])

    for sockets in races:
        for socket in sockets:
            socket.phase("finished")
    assert not [server for server in site.servers if "deadlock" in server.log]
    changes = site.one.sql(
        """SELECT "before", "after" FROM game_ratingchange JOIN game_attempt ON id = attempt_id
        WHERE player_id = ? ORDER BY "before" = 1500 DESC""",
        ada.id,
    )
    (start, between), (carried, end) = changes
    assert start != between == carried
    rating = site.one.sql("SELECT points, races FROM game_rating WHERE player_id = ?", ada.id)
    assert rating == [(end, 2)]


def test_the_day_has_one_puzzle_and_a_player_one_room_for_it(site):
    ada, ben = site.one.player(), site.other.player()
    browsers = [ada, site.switch(ada, site.other), ben]
    with ThreadPoolExecutor() as threads:
        codes = list(threads.map(lambda each: each.api("POST", "daily").json()["code"], browsers))
    assert codes[0] == codes[1] != codes[2]
    sockets = [ada.join(codes[0]), ben.join(codes[2])]
    for socket in sockets:
        socket.send("start")
    here, there = (socket.phase("running")["race"]["puzzle"] for socket in sockets)
    assert here == there


def test_wrong_passwords_add_up_across_processes(site):
    site.one.visitor().registered("Cy")
    for n in range(settings.AXES_FAILURE_LIMIT):
        site.servers[n % 2].visitor().post_form("/sign-in", username="Cy", password="wrong")
    refused = site.one.visitor().post_form("/sign-in", username="Cy", password=PASSWORD)
    assert refused.status_code == 429


def test_account_forms_survive_text_that_postgresql_cannot_hold(site):
    visitor = site.one.visitor()
    visitor.http.headers["User-Agent"] = "u" * 2_000
    widest = "\N{ARABIC LIGATURE SALLALLAHOU ALAYHE WASALLAM}" * 24
    for name in ("a\0b", "n" * 2_000, widest):
        answer = visitor.post_form("/sign-in", username=name, password="x", extra="\0")
        assert answer.status_code == 200
    assert visitor.post_form("/register", name="a\0b", password=PASSWORD).status_code == 200
    assert visitor.registered(widest).id

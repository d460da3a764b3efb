import json
import re

from game.racing.training import LESSONS
from tests.support.client import gather, start_solo
from tests.support.towers import DETOUR, solution


def setup_of(player, page="/train"):
    return json.loads(re.search(r'id="setup".*?>(.*?)</script>', player.http.get(page).text)[1])


def begin(player, step):
    socket = player.join(setup_of(player)["room"] or player.new_room(solo=True))
    socket.send("start", retry={"step": step})
    socket.phase("running")
    return socket


def test_the_server_judges_each_goal_and_ranks_nothing(server):
    player, earned = server.player(), []
    for moves, hinted in (
        (DETOUR, False),
        (solution(3), True),
        (solution(3), False),
        (solution(3), True),
    ):
        socket = begin(player, "three")
        if hinted:
            socket.send("hint", attempt=socket.attempt["id"])
        assert not socket.solve(moves)["ranked"]
        earned.append(setup_of(player)["earned"].get("three"))
    assert earned == [None, "with_hints", "unaided", "unaided"]
    assert player.leaderboard()["me"] is None
    assert "Training" in player.http.get(f"/players/{player.id}").text


def test_progress_follows_a_guest_into_their_account_and_the_page_opens_at_the_next_step(server):
    server.visitor().registered("Trainee")
    guest = server.player()
    assert setup_of(guest)["step"] == "rules"
    begin(guest, "rules").solve()
    guest.signed_in("Trainee")
    setup = setup_of(server.visitor().signed_in("Trainee"))
    assert (setup["earned"], setup["step"]) == ({"rules": "unaided"}, "spare")


def test_a_lesson_and_the_home_pages_run_each_wait_where_they_were_left(server):
    player = server.player()
    start_solo(player, "classic-5").play(solution(5)[:2])
    begin(player, "six").play(solution(6)[:9])
    home, train = setup_of(player, "/")["resume"], setup_of(player)
    assert (home["mode"], home["seq"]) == ("classic-5", 2)
    assert (train["step"], train["resume"]["seq"]) == ("six", 9)
    assert setup_of(player, "/train?step=spare")["step"] == "spare"


def test_a_step_that_is_given_up_after_a_hint_is_in_no_average(server):
    socket = begin(player := server.player(), "three")
    socket.send("hint", attempt=socket.attempt["id"])
    socket.play(solution(3)[:5])
    socket.send("resign")
    socket.phase("finished")
    assert player.api("GET", "me/records/classic-3").json()["session"] == []


def test_only_a_step_of_the_path_can_be_started_and_only_alone(server):
    [shared] = gather([player := server.player()])
    shared.send("start", retry={"step": "rules"})
    assert shared.expect("error")["code"] == "solo_only"
    solo = player.join(player.new_room(solo=True))
    solo.send("start", retry={"step": "seven"})
    assert (solo.expect("error")["code"], solo.state["race"]) == ("malformed", None)


def test_the_keys_under_which_progress_is_stored_stay():
    stored = "rules spare aside three first-peg four five six gather scramble twice"
    assert set(stored.split()) <= LESSONS.keys()

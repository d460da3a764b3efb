import pytest

from game import clock
from game.racing import commands
from game.racing.attempt import Player
from game.store.players import create_guest
from tests.support.runs import (
    act_as,
    begin_daily,
    begin_race,
    begin_solo,
    change_room,
    finish,
    solve,
)
from tests.support.towers import DETOUR

pytestmark = pytest.mark.django_db


def test_a_review_has_grades_advice_and_the_rivals(client):
    ada, ben = create_guest("Ada"), create_guest("Ben")
    code = begin_race(ada, ben)
    run = finish(code, ada, 80_000, DETOUR)
    finish(code, ben, 70_000)
    review = client.get(f"/api/v1/runs/{run.pk}").json()
    assert [each["grade"] for each in review["moves"]] == ["no_closer"] + ["closer"] * 7
    assert (review["first_mistake"], review["better"]) == (1, {"1": "AC"})
    assert [(aim["disk"], aim["to"]) for aim in review["plans"]["1"]] == [
        (3, "C"),
        (2, "B"),
        (1, "C"),
    ]
    [rival] = review["rivals"]
    assert (rival["player"]["name"], rival["remaining"][-1]) == ("Ben", [70_000, 0])


def test_a_run_under_way_or_unknown_has_no_page(client):
    _, under_way = begin_solo(create_guest())
    for run in (under_way, 0, 10**30):
        for address in ("/runs/{}", "/challenge/{}", "/?retry={}&at=0", "/api/v1/runs/{}"):
            assert client.get(address.format(run)).status_code == 404


def test_every_way_to_todays_daily_run_is_closed_before_ones_own_attempt(client, time_machine):
    time_machine.move_to("2026-03-14T12:00:00Z")
    ada = create_guest()
    run = finish(begin_daily(ada), ada)
    for address in ("/runs/{}", "/challenge/{}", "/?retry={}&at=0", "/api/v1/runs/{}"):
        assert client.get(address.format(run.pk)).status_code == 403
    assert client.post(f"/api/v1/runs/{run.pk}/rooms").json()["code"] == "daily_first"
    assert run.attempt.race.puzzle["start"] not in client.get("/daily").text
    assert client.get("/api/v1/leaderboards/daily").json()["entries"][0]["attempt"] == run.pk


def test_a_daily_run_cannot_be_passed_on_as_a_ghost_or_practice_until_nobody_can_play_it(
    client, time_machine
):
    time_machine.move_to("2026-03-14T12:00:00Z")
    act_as(client, ada := create_guest())
    run = finish(begin_daily(ada), ada).pk

    def statuses():
        pages = [client.get(each.format(run)) for each in ("/runs/{}", "/?retry={}&at=0")]
        return [each.status_code for each in (*pages, client.post(f"/api/v1/runs/{run}/rooms"))]

    time_machine.move_to("2026-03-15T00:59:00Z")
    assert statuses() == [200, 403, 403]
    time_machine.move_to("2026-03-15T01:00:00Z")
    assert statuses() == [200, 200, 201]


def test_downloading_ones_data_shows_no_puzzle_during_a_countdown(client, time_machine):
    time_machine.move_to("2026-03-14T12:00:00Z", tick=False)
    act_as(client, ada := create_guest())
    code = client.post("/api/v1/rooms", {"mode": "scramble-5"}, "application/json").json()["code"]
    change_room(code, lambda room: commands.join(room, Player(ada.id, ada.name)))
    change_room(code, lambda room: commands.start(room, ada.id, clock.now_ms()))
    assert [run["puzzle"] for run in client.get("/account/data").json()["runs"]] == [None]


def test_a_challenge_page_keeps_its_scramble_secret(client):
    run = solve(create_guest("Ada"), 90_000, mode="scramble-7")
    page = client.get(f"/challenge/{run.pk}").text
    assert "Can you beat Ada’s 1:30.00?" in page
    assert run.attempt.race.puzzle["start"] not in page


def test_a_profile_averages_the_latest_runs(client, time_machine):
    time_machine.move_to("2026-03-14T12:00:00Z", tick=False)
    player = create_guest()
    for seconds in range(1, 14):
        solve(player, seconds * 1_000)
        time_machine.shift(1)
    solve(player, 100)
    solve(player, mode="cyclic-2")
    page = client.get(f"/players/{player.id}").context
    assert [
        (each.mode.key, each.runs, *(mean.current_ms for mean in each.averages))
        for each in page["records"]
    ] == [
        # The run that was too fast is the worst: (11 + 12 + 13) / 3, and (4 + … + 13) / 10.
        ("classic-3", 13, 12_000, 8_500),
        ("cyclic-2", 1, None, None),
    ]
    assert page["charted"].fastest.time_ms == 1_000


def test_names_stay_text_on_every_page_about_a_run(client):
    player = create_guest("</script><img src=x>")
    run = solve(player)
    act_as(client, player)
    for address in (f"/runs/{run.pk}", f"/challenge/{run.pk}", f"/players/{player.id}", "/sign-in"):
        assert "<img src=x>" not in client.get(address).text

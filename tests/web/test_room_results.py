"""A room's earlier races, in the API and in a spreadsheet."""

import csv
import io
from functools import partial

import pytest

from game import clock, models
from game.racing import commands, game_night
from game.racing.attempt import Player
from game.racing.race import COUNTDOWN_MS
from game.store import history
from game.store.opponents import create_ghost_room
from game.store.personal_data import erase_player
from game.store.players import create_guest
from game.store.replays import read_replay
from game.store.solo import start_practice
from tests.support.runs import (
    act_as,
    begin_daily,
    begin_race,
    begin_solo,
    change_room,
    finish,
    play,
)
from tests.support.towers import solution

pytestmark = pytest.mark.django_db


def race_again(code, host):
    change_room(code, partial(commands.start, player_id=host.id, now=clock.now_ms() - COUNTDOWN_MS))


def results(client, code, query=""):
    return client.get(f"/api/v1/rooms/{code}/results{query}").json()


def spreadsheet(client, code, **dialect):
    response = client.get(f"/api/v1/rooms/{code}/results/csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    assert response["Content-Disposition"] == f'attachment; filename="hanoi-race-{code}.csv"'
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")), **dialect))


def test_finished_races_come_newest_first_with_their_racers_by_place(client):
    ada, ben, cat = map(create_guest, ["Ada", "Ben", "Cat"])
    code = begin_race(ada, ben, cat)
    change_room(code, partial(commands.resign, player_id=ada.id))
    finish(code, ben, 6_000)
    assert results(client, code) == {"races": [], "page": 1, "pages": 1, "total": 0}
    won = finish(code, cat, 4_000)
    race_again(code, ada)
    change_room(code, partial(commands.end_race, player_id=ada.id))
    race_again(code, ada)

    second, first = results(client, code.lower())["races"]
    assert (second["number"], first["number"]) == (2, 1)
    assert {each["status"] for each in second["attempts"]} == {"timed_out"}
    assert [(each["player"]["name"], each["status"]) for each in first["attempts"]] == [
        ("Cat", "solved"),
        ("Ben", "solved"),
        ("Ada", "resigned"),
    ]
    winner, _, quitter = first["attempts"]
    assert (winner["id"], winner["mode"], quitter["result"]) == (won.pk, "classic-3", None)
    assert winner["result"].items() >= {"place": 1, "time_ms": 4_000, "optimal": 7}.items()


def test_only_the_races_of_a_series_have_points(client):
    code = begin_race(ada := create_guest("Ada"), ben := create_guest("Ben"))
    end = partial(commands.end_race, player_id=ada.id)
    change_room(code, end)
    change_room(code, partial(game_night.begin_series, player_id=ada.id, races=3))
    for winner in ben, None, ada:
        race_again(code, ada)
        if winner:
            finish(code, winner)
        change_room(code, end)
    legs = [race["in_series"] for race in results(client, code)["races"]]
    assert legs == [{"race": 2, "races": 3}, None, {"race": 1, "races": 3}, None]
    act_as(client, ada)
    rows = [row for row in spreadsheet(client, code) if row["points"]]
    assert [(row["in_series"], row["name"], row["points"]) for row in rows] == [
        *[("1 of 3", "Ben", "2"), ("1 of 3", "Ada", "0")],
        *[("2 of 3", "Ada", "2"), ("2 of 3", "Ben", "0")],
    ]


def test_pages_and_the_limit_on_a_download(client, monkeypatch):
    code = begin_race(host := create_guest())
    for number in range(1, 13):
        finish(code, host, 1_000 * number)
        race_again(code, host)
    pages = [results(client, code, f"?page={page}") for page in (1, 2, 3)]
    numbers = [[race["number"] for race in page["races"]] for page in pages]
    assert numbers == [list(range(12, 2, -1)), [2, 1], []]
    assert (pages[0]["pages"], pages[0]["total"]) == (2, 12)
    assert results(client, code, "?page=0")["code"] == "invalid"

    monkeypatch.setattr(history, "MOST_RACES_EXPORTED", 2)
    act_as(client, host)
    rows = spreadsheet(client, code)
    assert [(row["race"], row["seconds"]) for row in rows] == [("11", "11.0"), ("12", "12.0")]


def test_a_deleted_winner_leaves_the_others_their_places(client):
    code = begin_race(ada := create_guest("Ada"), ben := create_guest("Ben"))
    finish(code, ben, 4_000)
    finish(code, ada, 6_000)
    erase_player(ben)
    [only] = results(client, code)["races"][0]["attempts"]
    assert (only["player"]["name"], only["result"]["place"]) == ("Ada", 2)


def test_a_race_against_the_ghost_of_a_practice_run_has_that_runs_optimum(client):
    player = create_guest()
    solo, first = begin_solo(player)
    finish(solo, player)
    start_practice(solo, player.id, first, 2, "")
    play(solo, player, practice := player.attempts.latest("id").id, solution(3)[2:])
    code = create_ghost_room(player, read_replay(practice, player.id, clock.now_ms()))
    change_room(code, partial(commands.join, player=Player(player.id, player.name)))
    race_again(code, player)
    finish(code, player)
    attempts = results(client, code)["races"][0]["attempts"]
    assert {each["player"]["kind"] for each in attempts} == {"guest", "ghost"}
    assert {(each["seq"], each["result"]["optimal"]) for each in attempts} == {(5, 5)}


def test_downloads_are_limited(client):
    code = begin_race(host := create_guest())
    act_as(client, host)
    statuses = [client.get(f"/api/v1/rooms/{code}/results/csv").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]


def test_a_daily_room_has_no_results_to_show(client):
    finish(code := begin_daily(player := create_guest()), player)
    act_as(client, player)
    for path in f"{code}/results", f"{code}/results/csv", "ZZZZZ/results":
        answer = client.get(f"/api/v1/rooms/{path}")
        assert (answer.status_code, answer.json()["code"]) == (404, "no_such_room")


def test_only_whoever_runs_the_room_downloads_it(client):
    code = begin_race(host := create_guest("Ada"), guest := create_guest("Ben"))
    run = finish(code, guest, 4_250).pk
    change_room(code, partial(commands.resign, player_id=host.id))
    path = f"/api/v1/rooms/{code}/results/csv"
    assert client.get(path).status_code == 403
    act_as(client, guest)
    assert client.get(path).json()["code"] == "not_host"

    models.Room.objects.update(stand_in=guest)
    winner, quitter = spreadsheet(client, code)
    assert winner.pop("review").endswith(f"/runs/{run}")
    assert winner.pop("started_utc").startswith("20")
    assert winner == {
        **{"name": "Ben", "kind": "guest", "race": "1", "mode": "classic-3", "status": "solved"},
        **{
            "in_series": "",
            "place": "1",
            "points": "",
            "moves": "7",
            "optimal": "7",
            "seconds": "4.25",
        },
    }
    assert [quitter[key] for key in ("place", "points", "seconds")] == ["", "", ""]


def test_names_stay_text_in_a_spreadsheet(client):
    mistakable = [
        "=1+1",
        "+44",
        "-2",
        "@SUM(A1)",
        "007",
        "1/2",
        "\uff1d1+1",
        "TRUE",
        "Mar 1",
        "(5)",
    ]
    plain = ["Zoë", "李雷", "مريم", 'Ada "A", B', "a;=1+1", "Mayumi", "True Blue", "🐢"]
    players = [create_guest() for _ in mistakable + plain]
    for player, name in zip(players, mistakable + plain, strict=True):
        models.Player.objects.filter(id=player.id).update(name=name)
    code = begin_race(*players)
    change_room(code, partial(commands.end_race, player_id=players[0].id))
    act_as(client, players[0])
    expected = [*(f"'{name}" for name in mistakable), *plain]
    assert [row["name"] for row in spreadsheet(client, code)] == expected
    # Where a spreadsheet splits at semicolons, no part of a name becomes a cell of its own.
    assert {len(row) for row in spreadsheet(client, code, delimiter=";")} == {1}

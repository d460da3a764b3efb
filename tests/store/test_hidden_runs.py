"""What came from a hidden run goes with it, and comes back with it."""

from importlib import import_module
from itertools import permutations
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from game import clock, models
from game.racing import commands
from game.store.daily_record import read_record
from game.store.moderation import set_hidden
from game.store.personal_data import erase_player, export_player
from game.store.players import create_guest
from game.store.rooms import wake_room
from tests.store.test_ratings import ADA_WON, board
from tests.support.runs import begin_daily, begin_race, change_room, finish, registered

pytestmark = pytest.mark.django_db


@pytest.fixture
def players():
    return [registered(name) for name in ("Cheat", "Ada", "Ben")]


def race(*players):
    """They finish in this order. Returns the room's code and their results' ids."""
    code = begin_race(*players)
    return code, [finish(code, each, 50_000 + n * 1_000).pk for n, each in enumerate(players)]


def stored_ratings():
    rows = models.Rating.objects.order_by("player")
    return [(x.points, round(x.mu, 9), x.sigma, x.races, x.changed_at) for x in rows]


def test_a_cheat_leaves_the_ratings_and_the_victim_gets_their_points_back(players):
    cheat, ada, ben = players
    race(ada, ben)
    code, [run, _] = race(cheat, ada)
    assert board()[0][0] == "Cheat"
    set_hidden([run], True)
    assert board() == ADA_WON
    assert [each.rating for each in wake_room(code).race.attempts.values()] == [None, None]
    assert [each["rating"] for each in export_player(ada)["runs"]][1] is None


def test_the_others_are_rated_as_if_the_cheat_had_not_raced(players):
    _, ada, _ = players
    code, [run, *_] = race(*players)
    set_hidden([run], True)
    assert board() == ADA_WON
    assert wake_room(code).race.attempts[ada.id].rating == (1500, 1605)
    assert export_player(ada)["runs"][0]["rating"] == {"before": 1500, "after": 1605}


def test_they_are_rated_from_what_they_had_then_and_later_races_stand(players):
    cheat, ada, ben = players
    twins = registered("Cy"), registered("Di")
    for pair in (ada, ben), twins:
        race(*pair)
    _, [run, *_] = race(cheat, ben, ada)
    race(*reversed(twins))
    before_later_race = ada.rating.points
    race(ada, ben)
    later_gain = models.Rating.objects.get(player=ada).points - before_later_race
    set_hidden([run], True)
    points = {name: points for name, points, _ in board()}
    assert points["Ada"] == pytest.approx(points["Cy"] + later_gain, abs=1)


def test_showing_runs_again_in_any_order_restores_every_rating(players):
    race(*reversed(players))
    _, runs = race(*players)
    race(*players[1:])
    original = stored_ratings()
    for order in permutations(runs):
        for run in [*runs, runs[0]]:
            set_hidden([run], True)
        assert stored_ratings() != original
        for run in order:
            set_hidden([run], False)
        assert stored_ratings() == original


def test_a_run_hidden_before_its_race_is_rated_comes_to_the_same(players):
    cheat, ada, ben = players
    code = begin_race(*players)
    run = finish(code, cheat, 50_000).pk
    set_hidden([run], True)
    finish(code, ada, 60_000)
    room = change_room(code, lambda room: commands.resign(room, ben.id))
    assert (board(), room.race.attempts[ada.id].rating) == (ADA_WON, (1500, 1605))
    set_hidden([run], False)
    assert [(name, races) for name, _, races in board()] == [("Cheat", 1), ("Ada", 1), ("Ben", 1)]


def test_hiding_a_guests_run_moves_no_rating(players):
    _, [run, *_] = race(create_guest(), *players[1:])
    set_hidden([run], True)
    assert board() == ADA_WON


def test_a_run_can_be_hidden_after_its_room_and_its_victim_have_gone(players):
    cheat, ada, _ = players
    _, [run, _] = race(cheat, ada)
    erase_player(ada)
    models.Room.objects.all().delete()
    set_hidden([run], True)
    assert board() == []


def test_a_hidden_daily_run_breaks_the_streak(time_machine):
    player, runs = create_guest(), []
    for day in 12, 13, 14:
        time_machine.move_to(f"2026-03-{day} 12:00 +0000")
        runs.append(finish(begin_daily(player), player).pk)
    set_hidden([runs[1]], True)
    assert read_record(player.id, clock.now_ms()).streak == 1
    set_hidden([runs[1]], False)
    assert read_record(player.id, clock.now_ms()).streak == 3


def test_what_a_deleted_cheat_took_does_not_come_back_with_another_runs_undoing():
    cheat, ann, bob = people = [registered(name) for name in ("Cheat", "Ann", "Bob")]
    code = begin_race(*people)
    runs = {each: finish(code, each, 3_000 + 1_000 * place) for place, each in enumerate(people)}
    set_hidden([runs[cheat].pk], True)
    corrected = board()
    erase_player(cheat)
    for hidden in True, False:
        set_hidden([runs[bob].pk], hidden)
    assert board() == corrected == [(ann.name, 1605, 1), (bob.name, 1395, 1)]


def test_the_upgrade_corrects_a_race_of_three_as_hiding_does_today():
    people = [registered(name) for name in ("Cheat", "Ann", "Bob")]
    code = begin_race(*people)
    cheats, *_ = [finish(code, each, 3_000 + 1_000 * place) for place, each in enumerate(people)]
    # As the first release left it, which kept no earlier uncertainty.
    models.RatingChange.objects.update(sigma=None)
    set_hidden([cheats.pk], True)
    expected = board()
    set_hidden([cheats.pk], False)
    models.Result.objects.filter(pk=cheats.pk).update(hidden=True)
    upgrade = import_module("game.migrations.0007_moderation")
    upgrade.correct_ratings(apps, SimpleNamespace(connection=connection))
    assert (board(), len(expected)) == (expected, 2)

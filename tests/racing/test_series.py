"""Points, ties, and what a series makes of comings and goings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.modes import MODES
from game.racing import commands, game_night
from game.racing.attempt import Player, PlayerKind
from game.racing.handicap import Handicap
from game.racing.opponents import Computer
from game.racing.series import Series, ranking, tally
from tests.racing.stage import Stage


@pytest.fixture
def stage():
    stage = Stage("ada", "ben", "cat")
    stage.do(game_night.begin_series, "ada", 3)
    return stage


def table(stage):
    return [(each.player.id, sum(each.points)) for each in stage.room.series_table]


def test_a_finisher_gets_a_point_and_one_for_each_racer_behind(stage):
    stage.raced(cat=5, ada=9)
    assert table(stage) == [("cat", 3), ("ada", 2), ("ben", 0)]
    stage.raced(ben=5, ada=6, cat=7)
    assert (stage.room.series, dict(table(stage))) == (Series(3, 2), {"ada": 4, "ben": 3, "cat": 4})


@pytest.mark.parametrize(
    ("points", "order"),
    [
        pytest.param({"a": (2, 2), "b": (3, 1), "c": (1, 3)}, "cba", id="wins, then the last race"),
        pytest.param({"a": (1, 2), "b": (2, 1), "c": (3, 3, 3)}, "cab", id="then the one before"),
        pytest.param({"a": (), "b": (0, 1), "c": ()}, "bac", id="nobody wins with nothing"),
    ],
)
def test_ties(points, order):
    assert "".join(ranking(points)) == order


def test_latecomers_start_on_nothing_and_leavers_keep_their_points(stage):
    stage.raced(cat=5, ben=6, ada=7)
    stage.do(commands.leave, "cat")
    stage.join("dan")
    assert table(stage) == [("cat", 3), ("ben", 2), ("ada", 1), ("dan", 0)]
    stage.raced(dan=5, ada=6, ben=7)
    stage.join("cat")
    stage.raced(cat=5)
    assert table(stage) == [("cat", 7), ("dan", 3), ("ada", 3), ("ben", 3)]


def test_the_table_leaves_out_the_removed_and_a_host_who_does_not_race(stage):
    stage.do(commands.sit_out, "ada", True)
    stage.raced(cat=5, ben=6)
    stage.do(commands.remove, "ada", "cat")
    assert table(stage) == [("ben", 1)]
    stage.do(commands.readmit, "ada", "cat")
    assert table(stage) == [("cat", 2), ("ben", 1)]


def test_removing_a_winner_gives_nobody_else_their_wins(stage):
    stage.join("dan")
    stage.raced(dan=5, ada=6, ben=7)
    stage.raced(dan=5, cat=6, ben=7, ada=8)
    stage.do(commands.remove, "ada", "dan")
    assert table(stage) == [("ben", 4), ("ada", 4), ("cat", 3)]


def test_a_computer_that_is_seated_again_has_its_points(stage):
    seat = commands.add_opponent, "ada", Player("bot", "Bot", PlayerKind.COMPUTER), Computer(4)
    stage.do(*seat)
    stage.raced(ada=50)
    stage.do(commands.remove, "ada", "bot")
    stage.do(*seat)
    assert table(stage)[0] == ("bot", 4)


def test_the_race_after_the_last_begins_a_new_series(stage):
    for _ in range(3):
        stage.raced(ada=5, ben=6, cat=7)
    assert (stage.room.series.over, table(stage)[0]) == (True, ("ada", 9))
    stage.vote("ada", "ben", "cat")
    assert (stage.room.phase, stage.room.series) == ("countdown", Series(3, 0))
    assert {points for _, points in table(stage)} == {0}


def test_in_a_held_room_votes_start_nothing_until_it_is_let_go(stage):
    stage.raced(ada=5)
    stage.vote("ben", "cat")
    assert stage.refusal(game_night.hold, "ben", True) == "not_host"
    stage.do(game_night.hold, "ada", True)
    stage.vote("ada")
    stage.wait(600_000)
    assert stage.room.phase == "finished"
    stage.do(game_night.hold, "ada", False)
    assert stage.room.phase == "countdown"


def test_only_the_host_begins_one_and_only_between_races(stage):
    stage.raced(ada=5)
    assert stage.refusal(game_night.begin_series, "ben", 5) == "not_host"
    stage.do(game_night.begin_series, "ada", 5)
    assert (stage.room.series, table(stage)[0]) == (Series(5, 0), ("ada", 0))
    stage.do(game_night.begin_series, "ada", 1)
    assert stage.room.series is None
    assert stage.start().refusal(game_night.begin_series, "ada", 3) == "wrong_phase"


def test_a_false_start_is_not_one_of_its_races_but_a_race_that_all_give_up_is(stage):
    stage.do(game_night.set_rotation, "ada", True)
    stage.finished()
    assert (stage.room.series.played, stage.room.mode.key) == (0, "classic-3")
    stage.raced()
    assert (stage.room.series.played, stage.room.mode.key) == (1, "scramble-3")


def test_rotation_goes_through_the_kinds_and_keeps_each_racers_length(stage):
    stage.do(game_night.set_rotation, "ada", True)
    stage.do(commands.set_mode, "ada", MODES["classic-6"])
    stage.do(game_night.set_handicap, "ada", Handicap.CHOOSE)
    stage.do(game_night.set_disks, "ben", 3)
    rounds = []
    for _ in range(5):
        stage.raced(ada=5)
        rounds.append((stage.room.mode.key, stage.room.mode_for(stage.room.members["ben"]).disks))
    assert rounds == [
        *[("scramble-7", 3), ("fourpeg-8", 4), ("adjacent-4", 2)],
        *[("cyclic-4", 2), ("classic-6", 3)],
    ]
    stage.do(game_night.set_rotation, "ada", False)
    stage.raced(ada=5)
    assert stage.room.mode.key == "classic-6"


@given(st.lists(st.tuples(st.lists(st.integers(0, 4), unique=True), st.integers(0, 2)), max_size=6))
def test_a_running_tally_ranks_as_the_whole_series_does(races):
    table, points = [], {racer: [] for racer in range(5)}
    for finishers, others in races:
        racers = len(finishers) + others
        table = tally(table, finishers, racers)
        for racer, won in points.items():
            won.append(racers - finishers.index(racer) if racer in finishers else 0)
    expected = [(racer, sum(points[racer])) for racer in ranking(points) if any(points[racer])]
    assert [line[:2] for line in table] == expected

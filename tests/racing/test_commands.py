import pytest

from game.engine.modes import MODES
from game.racing import commands
from game.racing.opponents import Computer
from game.racing.race import COUNTDOWN_MS
from game.racing.room import MAX_PLAYERS
from tests.racing.stage import Stage, player

HOST_COMMANDS = [
    (commands.start, 0),
    (commands.set_mode, MODES["classic-4"]),
    (commands.end_race,),
    (commands.lock, True),
    (commands.remove, "ada"),
    (commands.readmit, "ada"),
    (commands.hand_over, "ada"),
]


@pytest.mark.parametrize("command", HOST_COMMANDS, ids=lambda each: each[0].__name__)
@pytest.mark.parametrize(("sender", "code"), [("ben", "not_host"), ("zed", "not_a_player")])
def test_only_the_host_runs_the_room(command, sender, code):
    assert Stage("ada", "ben").refusal(command[0], sender, *command[1:]) == code


def test_a_start_seats_those_who_are_connected_and_not_sitting_out():
    stage = Stage("ada", "ben", "cat", "dan")
    stage.drop("ben")
    stage.do(commands.sit_out, "cat", True)
    stage.start()
    assert list(stage.race.attempts) == ["ada", "dan"]
    assert (stage.room.phase, stage.race.starts_at) == ("countdown", stage.now + COUNTDOWN_MS)


def test_a_start_needs_a_racer():
    stage = Stage("ada")
    stage.do(commands.sit_out, "ada", True)
    assert stage.refusal(commands.start, "ada", stage.now) == "no_racers"


def test_a_second_start_is_refused_unless_it_repeats_the_key():
    stage = Stage("ada", "ben")
    stage.do(commands.start, "ada", stage.now, None, "first")
    race = stage.race
    stage.wait(1)
    stage.do(commands.start, "ada", stage.now, None, "first")
    assert stage.race == race
    assert stage.refusal(commands.start, "ada", stage.now, None, "second") == "wrong_phase"


def test_a_solo_start_runs_at_once_without_a_limit_and_replaces_the_run():
    stage = Stage("ada", solo=True).start()
    stage.move("ada")
    stage.start()
    assert (stage.room.phase, stage.race.ends_at) == ("running", None)
    assert stage.race.attempts["ada"].board.seq == 0


def test_the_mode_changes_only_between_races():
    stage = Stage("ada", "ben").running()
    assert stage.refusal(commands.set_mode, "ada", MODES["classic-4"]) == "wrong_phase"
    stage.do(commands.end_race, "ada")
    stage.do(commands.set_mode, "ada", MODES["classic-4"])
    stage.vote("ada", "ben")
    assert stage.race.puzzle.start == "AAAA"


def test_a_latecomer_waits_for_the_next_race():
    stage = Stage("ada").start()
    stage.join("ben")
    assert "ben" not in stage.race.attempts
    stage.do(commands.end_race, "ada")
    assert "ben" in stage.start().race.attempts


@pytest.mark.parametrize(("away_ms", "seated"), [(COUNTDOWN_MS - 1, True), (COUNTDOWN_MS, False)])
def test_a_player_who_was_reloading_at_the_start_is_seated_until_go(away_ms, seated):
    stage = Stage("ada", "ben")
    stage.drop("ben")
    stage.start().wait(away_ms)
    stage.join("ben")
    assert ("ben" in stage.race.attempts) == seated


def test_dropping_keeps_the_attempt_open_and_leaving_resigns_it():
    stage = Stage("ada", "ben", "cat").running()
    stage.drop("ben")
    stage.do(commands.leave, "cat")
    assert (stage.status("ben"), stage.status("cat")) == ("playing", "resigned")
    assert not stage.room.has("cat")


def test_leaving_keeps_a_result_and_wins():
    stage = Stage("ada", "ben").running()
    stage.finish("ben", t=5000)
    stage.do(commands.leave, "ben")
    stage.finish("ada", t=6000)
    stage.join("ben")
    assert stage.race.places == {"ben": 1, "ada": 2}
    assert stage.wins() == {"ada": 0, "ben": 1}


def test_a_removed_player_is_out_of_the_race_and_stays_out():
    stage = Stage("ada", "ben").running()
    stage.do(commands.remove, "ada", "ben")
    assert stage.status("ben") == "resigned"
    assert stage.refusal(commands.join, player("ben")) == "removed"


@pytest.mark.parametrize("target", ["ada", "zed"])
def test_only_another_player_can_be_removed(target):
    assert Stage("ada", "ben").refusal(commands.remove, "ada", target) == "no_such_player"


def test_a_removed_player_can_be_let_back_even_into_a_locked_room():
    stage = Stage("ada", "ben")
    stage.do(commands.lock, "ada", True)
    stage.do(commands.remove, "ada", "ben")
    stage.do(commands.readmit, "ada", "ben")
    assert (stage.room.has("ben"), stage.room.removed) == (False, [])
    stage.join("ben")
    assert stage.room.has("ben")


@pytest.mark.parametrize("target", ["ada", "ben", "bot", "zed"])
def test_only_a_removed_person_can_be_let_back(target):
    stage = Stage("ada", "ben")
    stage.do(commands.add_opponent, "ada", player("bot"), Computer(1))
    stage.do(commands.remove, "ada", "bot")
    assert stage.refusal(commands.readmit, "ada", target) == "no_such_player"


@pytest.mark.parametrize("heir", ["ada", "ben", "bot", "zed"])
def test_only_another_person_in_the_room_can_take_it_over(heir):
    stage = Stage("ada", "ben")
    stage.do(commands.add_opponent, "ada", player("bot"), Computer(1))
    stage.do(commands.leave, "ben")
    assert stage.refusal(commands.hand_over, "ada", heir) == "no_such_player"


def test_a_lock_keeps_out_newcomers_but_not_those_who_return():
    stage = Stage("ada", "ben")
    stage.do(commands.lock, "ada", True)
    stage.do(commands.leave, "ben")
    stage.join("ben")
    assert stage.refusal(commands.join, player("cat")) == "locked"
    stage.do(commands.lock, "ada", False)
    stage.join("cat")
    assert len(stage.room.present) == 3


def test_a_solo_room_takes_nobody_else():
    assert Stage("ada", solo=True).refusal(commands.join, player("ben")) == "locked"


def test_a_full_room_takes_back_a_dropped_player_and_nobody_new():
    stage = Stage(*(f"p{number}" for number in range(MAX_PLAYERS)))
    stage.drop("p7")
    assert stage.refusal(commands.join, player("zed")) == "room_full"
    stage.join("p7")
    stage.do(commands.leave, "p8")
    stage.join("zed")
    assert len(stage.room.entrants) == MAX_PLAYERS


def test_the_hosts_word_ends_a_race_and_keeps_its_results():
    stage = Stage("ada", "ben").running()
    stage.finish("ben", t=5000)
    stage.do(commands.end_race, "ada")
    assert (stage.room.phase, stage.status("ada")) == ("finished", "timed_out")
    assert (stage.race.places, stage.race.ended_by_host) == ({"ben": 1}, True)
    assert stage.refusal(commands.end_race, "ada") == "wrong_phase"


def test_a_finished_attempt_cannot_be_resigned():
    stage = Stage("ada", "ben").running()
    stage.finish("ben", t=5000)
    assert stage.refusal(commands.resign, "ben") == "wrong_phase"


def test_a_later_arrival_with_a_better_time_wins():
    stage = Stage("ada", "ben").running()
    stage.wait(8000)
    stage.finish("ada", t=7990)
    stage.wait(200)
    stage.finish("ben", t=7950)
    assert stage.race.places == {"ben": 1, "ada": 2}
    assert stage.wins() == {"ada": 0, "ben": 1}


def test_of_equal_times_the_earlier_ranks_first():
    stage = Stage("ada", "ben").running()
    stage.finish("ben", t=8000)
    stage.wait(1)
    stage.finish("ada", t=8000)
    assert stage.race.places == {"ben": 1, "ada": 2}


def test_wins_add_up_across_rematches_but_racing_alone_wins_nothing():
    stage = Stage("ada").running()
    stage.finish("ada", t=5000)
    stage.join("ben")
    for winner, loser in ["ada", "ben"], ["ben", "ada"], ["ada", "ben"]:
        stage.running().finish(winner, t=5000)
        stage.do(commands.resign, loser)
    assert stage.wins() == {"ada": 2, "ben": 1}

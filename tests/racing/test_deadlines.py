import pytest

from game.racing import commands
from game.racing.timeline import (
    HOST_GRACE_MS,
    REMATCH_WAIT_MS,
    SEAT_KEPT_MS,
    SPLIT_VOTE_WAIT_MS,
)
from tests.racing.stage import Stage


def test_the_race_runs_from_the_instant_it_starts():
    stage = Stage("ada").start()
    stage.wait_until(stage.race.starts_at - 1)
    assert stage.room.phase == "countdown"
    stage.wait(1)
    assert stage.room.phase == "running"


def test_a_race_ends_after_two_minutes_and_four_seconds_a_move():
    stage = Stage("ada").running()
    stage.wait(120_000 + 7 * 4_000 - 1)
    assert stage.room.phase == "running"
    stage.wait(1)
    assert (stage.room.phase, stage.status("ada")) == ("finished", "timed_out")


def test_a_beginner_may_finish_long_after_an_expert():
    stage = Stage("ada", "ben").running()
    stage.wait(8_000)
    stage.finish("ada")
    stage.wait(82_000)
    stage.finish("ben")
    assert stage.race.places == {"ada": 1, "ben": 2}


def test_a_command_at_the_instant_of_a_deadline_comes_after_it():
    stage = Stage("ada", "ben").running()
    stage.now = stage.race.ends_at
    assert stage.refusal(commands.resign, "ben") == "wrong_phase"


def test_whoever_never_moved_sits_out_and_does_not_hold_up_the_rematch():
    stage = Stage("ada", "ben").running()
    stage.move("ben")
    stage.wait_until(stage.race.ends_at)
    stage.vote("ben")
    assert (stage.room.phase, list(stage.race.attempts)) == ("countdown", ["ben"])


@pytest.mark.parametrize(("away_ms", "host"), [(HOST_GRACE_MS - 1, "ada"), (HOST_GRACE_MS, "ben")])
def test_a_host_who_drops_has_a_grace(away_ms, host):
    stage = Stage("ada", "ben")
    stage.drop("ada")
    stage.now += away_ms
    stage.join("ada")
    stage.wait(HOST_GRACE_MS)
    assert stage.room.host == host


def test_a_host_who_leaves_is_replaced_at_once_by_someone_taking_part():
    stage = Stage("ada", "ben", "cat", "dan")
    stage.drop("ben")
    stage.do(commands.sit_out, "cat", True)
    stage.do(commands.leave, "ada")
    assert stage.room.host == "dan"


def test_the_grace_begins_when_there_is_someone_to_take_over():
    stage = Stage("ada")
    stage.drop("ada")
    stage.wait(3_600_000)
    stage.join("ben")
    assert stage.room.host == "ada"
    stage.wait(HOST_GRACE_MS)
    assert stage.room.host == "ben"


def test_a_dropped_players_seat_is_kept_for_a_minute_or_to_the_end_of_their_race():
    stage = Stage("ada", "ben").running()
    stage.join("cat")
    stage.drop("ben")
    stage.drop("cat")
    stage.wait(SEAT_KEPT_MS - 1)
    assert stage.room.has("cat")
    stage.wait(1)
    assert not stage.room.has("cat")
    assert (stage.room.has("ben"), stage.status("ben")) == (True, "playing")


def test_votes_count_only_after_a_race():
    assert Stage("ada").refusal(commands.vote_for_rematch, "ada") == "wrong_phase"
    assert Stage("ada").running().refusal(commands.vote_for_rematch, "ada") == "wrong_phase"


@pytest.mark.parametrize(
    ("voters", "wait_ms"),
    [(["ben", "cat", "dan"], REMATCH_WAIT_MS), (["ben", "cat"], SPLIT_VOTE_WAIT_MS)],
)
def test_idle_players_only_delay_a_rematch(voters, wait_ms):
    stage = Stage("ada", "ben", "cat", "dan").finished()
    stage.vote(*voters)
    stage.wait(wait_ms - 1)
    assert stage.room.phase == "finished"
    stage.wait(1)
    assert (stage.room.phase, len(stage.race.attempts)) == ("countdown", 4)
    assert not any(member.ready for member in stage.room.present)


def test_a_minority_starts_nothing():
    stage = Stage("ada", "ben", "cat").finished()
    stage.vote("ben", "ben")
    stage.wait(3_600_000)
    assert stage.room.phase == "finished"


@pytest.mark.parametrize("departure", ["drop", "leave", "sit_out"])
def test_the_rematch_starts_when_the_last_holdout_goes(departure):
    stage = Stage("ada", "ben", "cat").finished()
    stage.vote("ada", "ben")
    details = {"drop": [stage.now], "leave": [], "sit_out": [True]}[departure]
    stage.do(getattr(commands, departure), "cat", *details)
    assert (stage.room.phase, list(stage.race.attempts)) == ("countdown", ["ada", "ben"])


def test_a_rematch_is_called_off_when_its_voters_go():
    stage = Stage("ada", "ben", "cat", "dan", "eve").finished()
    stage.vote("cat", "dan", "eve")
    stage.drop("dan")
    stage.drop("eve")
    assert stage.room.rematch_at is None


def test_a_start_at_the_instant_of_the_rematch_makes_no_second_race():
    stage = Stage("ada", "ben", "cat").finished()
    stage.vote("ben", "cat")
    stage.now = stage.room.rematch_at
    assert stage.refusal(commands.start, "ada", stage.now) == "wrong_phase"


def test_an_outage_gives_back_the_time_it_took():
    stage = Stage("ada", "ben").running()
    stage.wait_until(stage.race.ends_at - 5_000)
    stage.survive_outage(3_600_000)
    assert (stage.race.playing, stage.race.ends_at) == (["ada", "ben"], stage.now + 5_000)


def test_an_outage_in_the_countdown_gives_back_only_racing_time():
    stage = Stage("ada").start()
    limit = stage.race.ends_at - stage.race.starts_at
    stage.survive_outage(60_000)
    assert stage.race.ends_at == stage.now + limit


def test_after_an_outage_the_host_has_a_whole_grace():
    stage = Stage("ada", "ben")
    stage.drop("ada")
    stage.wait(HOST_GRACE_MS - 1)
    stage.survive_outage(60_000)
    stage.join("ben")
    stage.wait(HOST_GRACE_MS - 1)
    assert stage.room.host == "ada"


def test_the_first_voter_back_from_an_outage_does_not_race_alone():
    stage = Stage("ada", "ben", "cat").finished()
    stage.vote("ben")
    stage.survive_outage(60_000)
    stage.join("ben")
    assert stage.room.phase == "finished"

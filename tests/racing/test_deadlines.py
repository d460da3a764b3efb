import pytest

from game.racing import commands
from game.racing.race import WAY_BACK_MS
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


def away_host():
    """Ben stands in for Ada."""
    stage = Stage("ada", "ben", "cat")
    stage.drop("ada")
    stage.wait(HOST_GRACE_MS)
    return stage


def test_someone_stands_in_for_a_host_after_a_grace():
    stage = Stage("ada", "ben")
    stage.drop("ada")
    stage.wait(HOST_GRACE_MS - 1)
    assert stage.refusal(commands.lock, "ben", True) == "not_host"
    stage.wait(1)
    assert stage.start().room.in_charge == "ben"


def test_the_room_returns_to_its_host_however_long_they_were_away():
    stage = away_host()
    stage.do(commands.lock, "ben", True)
    stage.wait(86_400_000)
    stage.join("ada")
    assert stage.room.in_charge == "ada"
    assert stage.refusal(commands.lock, "ben", False) == "not_host"


@pytest.mark.parametrize("departure", ["drop", "leave", "hand_over"])
def test_a_stand_in_passes_on_only_the_standing_in(departure):
    stage = away_host()
    details = {"drop": [stage.now], "leave": [], "hand_over": ["cat"]}[departure]
    stage.do(getattr(commands, departure), "ben", *details)
    stage.wait(HOST_GRACE_MS if departure == "drop" else 0)
    assert (stage.room.host, stage.room.in_charge) == ("ada", "cat")


def test_a_stand_in_cannot_remove_the_host():
    assert away_host().refusal(commands.remove, "ben", "ada") == "no_such_player"


@pytest.mark.parametrize(("command", "details"), [("leave", []), ("hand_over", ["ben"])])
def test_a_host_who_left_or_handed_over_comes_back_as_a_guest(command, details):
    stage = Stage("ada", "ben")
    stage.do(getattr(commands, command), "ada", *details)
    stage.drop("ada")
    stage.join("ada")
    assert (stage.room.host, stage.room.in_charge) == ("ben", "ben")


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
    assert stage.room.in_charge == "ada"
    stage.wait(HOST_GRACE_MS)
    assert stage.room.in_charge == "ben"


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


@pytest.mark.parametrize("departure", ["leave", "sit_out"])
def test_the_rematch_starts_when_the_last_holdout_goes(departure):
    stage = Stage("ada", "ben", "cat").finished()
    stage.vote("ada", "ben")
    details = {"leave": [], "sit_out": [True]}[departure]
    stage.do(getattr(commands, departure), "cat", *details)
    assert (stage.room.phase, list(stage.race.attempts)) == ("countdown", ["ada", "ben"])


@pytest.mark.parametrize(("voter", "other"), [("ada", "ben"), ("ben", "ada")])
@pytest.mark.parametrize("other_voted", [False, True])
def test_a_short_absence_starts_nothing(voter, other, other_voted):
    stage = Stage("ada", "ben").finished()
    if other_voted:
        stage.vote(other)
    stage.drop(other)
    stage.vote(voter)
    stage.wait(SEAT_KEPT_MS - 1)
    assert stage.room.phase == "finished"
    stage.join(other)
    if not other_voted:
        stage.vote(other)
    assert (stage.room.phase, len(stage.race.attempts)) == ("countdown", 2)


@pytest.mark.parametrize(("voter", "other"), [("ada", "ben"), ("ben", "ada")])
def test_a_long_absence_holds_nobody_up(voter, other):
    stage = Stage("ada", "ben").finished()
    stage.drop(other)
    stage.wait(SEAT_KEPT_MS)
    stage.vote(voter)
    assert (stage.room.phase, list(stage.race.attempts)) == ("countdown", [voter])


def test_a_withdrawn_vote_no_longer_counts():
    stage = Stage("ada", "ben", "cat", "dan").finished()
    stage.vote("ben", "cat", "dan")
    stage.do(commands.withdraw_vote, "dan")
    assert stage.room.rematch_at == stage.now + SPLIT_VOTE_WAIT_MS
    stage.do(commands.withdraw_vote, "cat")
    assert stage.room.rematch_at is None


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
    assert stage.room.in_charge == "ada"


def test_the_first_voter_back_from_an_outage_does_not_race_alone():
    stage = Stage("ada", "ben", "cat").finished()
    stage.vote("ben")
    stage.survive_outage(60_000)
    stage.join("ben")
    assert stage.room.phase == "finished"


def cut_off_race():
    """The server was last known to work 2 s into the race, and is back 18 s later."""
    stage = Stage("ada", "ben", "cat").running()
    stage.wait(2_000)
    stage.survive_outage(18_000)
    return stage


def test_finishes_made_during_an_outage_are_placed_by_their_times():
    stage = cut_off_race()
    for who, t in ("cat", 8_100), ("ben", 5_600), ("ada", 3_500):
        stage.wait(WAY_BACK_MS // 3)
        stage.finish(who, t)
    assert stage.race.places == {"ada": 1, "ben": 2, "cat": 3}
    assert not any(each.result.timed_on_arrival for each in stage.race.attempts.values())


@pytest.mark.parametrize(("delay_ms", "time_ms"), [(WAY_BACK_MS, 1_700), (WAY_BACK_MS + 1, 26_701)])
def test_an_outage_excuses_only_itself_and_the_way_back(delay_ms, time_ms):
    stage = cut_off_race()
    stage.wait(delay_ms)
    stage.finish("ada", t=600)
    assert stage.race.attempts["ada"].result.time_ms == time_ms


@pytest.mark.parametrize(("up_ms", "time_ms"), [(1_000, 3_500), (10_000, 29_700)])
def test_outages_in_quick_succession_are_one(up_ms, time_ms):
    stage = cut_off_race()
    stage.wait(up_ms)
    stage.survive_outage(5_000)
    stage.finish("ada", t=3_500)
    assert stage.race.attempts["ada"].result.time_ms == time_ms

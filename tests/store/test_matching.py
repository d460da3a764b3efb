from functools import partial

import pytest

from game import clock
from game.racing import commands
from game.racing.attempt import Player
from game.store.matching import MOST_MATCHED, find_race
from game.store.players import create_guest
from game.store.rooms import wake_room
from tests.support.runs import change_room, finish

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _still_clock(time_machine):
    time_machine.move_to("2026-03-14T12:00:00Z", tick=False)


def arrive(player):
    """Ask for a race, and open the room."""
    code = find_race(player, "127.0.0.1")
    change_room(code, partial(commands.join, player=Player(player.id, player.name)))
    return code


def race_at_go(time_machine, first, second):
    code = arrive(first)
    arrive(second)
    # The wait for others, then the countdown.
    for seconds in (3, 3):
        time_machine.shift(seconds)
        wake_room(code)
    return code


def test_a_room_starts_by_itself_once_two_are_waiting(time_machine):
    ada, ben = create_guest(), create_guest()
    code = arrive(ada)
    time_machine.shift(100)
    assert (arrive(ada), wake_room(code).phase) == (code, "lobby")
    assert arrive(ben) == code
    time_machine.shift(3)
    room = wake_room(code)
    assert (room.host, room.phase, room.mode.key) == (None, "countdown", "scramble-5")
    assert (arrive(ada), len(room.race.attempts)) == (code, 2)
    assert arrive(create_guest()) != code


def test_a_crowd_is_split_into_rooms():
    codes = [arrive(create_guest()) for _ in range(MOST_MATCHED + 2)]
    assert [codes.count(code) for code in dict.fromkeys(codes)] == [MOST_MATCHED, 2]


def test_two_who_ended_up_in_different_rooms_find_each_other(time_machine):
    ada, ben = create_guest(), create_guest()
    first = find_race(ada, "127.0.0.1")
    time_machine.shift(11)
    second = arrive(ben)
    assert second != first
    assert (arrive(ada), arrive(ben)) == (second, second)
    assert wake_room(first).present == []


def test_only_those_who_ask_again_are_in_the_next_race(time_machine):
    ada, ben, newcomer = create_guest(), create_guest(), create_guest()
    code = race_at_go(time_machine, ada, ben)
    finish(code, ada)
    finish(code, ben)
    assert (arrive(ada), arrive(newcomer)) == (code, code)
    time_machine.shift(3)
    assert set(wake_room(code).race.attempts) == {ada.id, newcomer.id}


def test_coming_back_after_a_long_drop_is_not_asking_for_a_race(time_machine):
    ada = create_guest()
    code = arrive(ada)
    change_room(code, lambda room: commands.drop(room, ada.id, clock.now_ms()))
    time_machine.shift(61)
    room = change_room(code, partial(commands.join, player=Player(ada.id, ada.name)))
    assert (room.has(ada.id), room.members[ada.id].ready) == (True, False)


def test_someone_whose_page_opens_during_the_countdown_is_seated(time_machine):
    slow = create_guest()
    code = find_race(slow, "127.0.0.1")
    assert {arrive(create_guest()) for _ in range(2)} == {code}
    time_machine.shift(3)
    assert len(wake_room(code).race.attempts) == 2
    room = change_room(code, partial(commands.join, player=Player(slow.id, slow.name)))
    assert slow.id in room.race.attempts


def test_a_rival_who_walks_away_holds_nobody_back(time_machine):
    ada, walker, third = create_guest(), create_guest(), create_guest()
    code = race_at_go(time_machine, ada, walker)
    finish(code, ada)
    following = arrive(ada)
    assert arrive(third) == following != code
    time_machine.shift(3)
    assert set(wake_room(following).race.attempts) == {ada.id, third.id}
    assert wake_room(code).race.places == {ada.id: 1}

from functools import partial

import pytest

from game import clock
from game.names import distinct_names
from game.racing import commands
from game.racing.attempt import Player
from game.store.clubs import join_club, leave_club
from game.store.history import read_history
from game.store.opponents import add_computer, create_ghost_room
from game.store.players import create_guest, rename_player, set_name
from game.store.replays import read_replay
from game.store.rooms import wake_room
from tests.support.clubs import club_of
from tests.support.runs import begin_race, change_room, finish, solve

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return [create_guest("Host"), create_guest("Rude")]


@pytest.fixture
def code(people):
    return begin_race(*people)


def names(room):
    """They must be the same wherever they appear, and in a fresh read."""
    assert room == wake_room(room.code)
    attempts = room.race.attempts if room.race else {}
    assert all(each.player == room.members[key].player for key, each in attempts.items())
    return [each.player.name for each in room.members.values()]


def lock(code, locked):
    return change_room(code, lambda room: commands.lock(room, room.host, locked))


def generate(code, generated):
    return change_room(code, lambda room: commands.generate_names(room, room.host, generated))


def test_a_lock_freezes_names_until_it_is_lifted(people, code):
    lock(code, True)
    rename_player(people[1], "Ruder")
    assert names(wake_room(code)) == ["Host", "Rude"]
    assert names(lock(code, False)) == ["Host", "Ruder"]


def test_the_operators_name_passes_a_lock_and_is_frozen_in_its_turn(people, code):
    lock(code, True)
    set_name(people[1], "Polite", imposed=True)
    rename_player(people[1], "Ruder")
    assert names(wake_room(code)) == ["Host", "Polite"]


def test_generated_names_hide_every_typed_one_and_last_until_they_are_switched_off(people, code):
    for each in people:
        finish(code, each)
    add_computer(code, people[0].id, 1)
    generate(code, True)
    late = create_guest("Late")
    shown = names(change_room(code, partial(commands.join, player=Player(late.id, late.name))))
    assert (len(set(shown)), shown[2].endswith(" Bot")) == (4, True)
    assert not {"Host", "Rude", "Late"} & set(shown)
    [(_, race)] = read_history(code, 1, None).races
    assert [each.player.name for each in race.attempts.values()] == shown[:2]

    rename_player(people[1], "Ruder")
    assert [names(lock(code, locked)) for locked in (True, False, True)] == [shown] * 3
    assert names(generate(code, False)) == ["Host", "Ruder", shown[2], "Late"]
    rename_player(people[1], "Rudest")
    assert names(wake_room(code))[1] == "Ruder"


def test_a_ghost_bears_a_typed_name_too(people):
    replay = read_replay(solve(people[1]).pk, None, clock.now_ms())
    assert "Rude" not in names(generate(create_ghost_room(people[0], replay), True))


def test_generated_names_never_run_out_or_repeat():
    supply = distinct_names({"Calm Otter"})
    drawn = {next(supply) for _ in range(5_000)}
    assert (len(drawn), "Calm Otter" in drawn) == (5_000, False)


def test_names_that_were_frozen_are_still_so_after_generated_ones(people, code):
    lock(code, True)
    rename_player(people[1], "Ruder")
    generate(code, True)
    assert names(generate(code, False)) == ["Host", "Rude"]


def test_a_rooms_preview_has_no_typed_name_while_they_are_generated(client, code):
    assert "Race Host at" in client.get(f"/r/{code}").text
    generate(code, True)
    assert "Race Host at" not in client.get(f"/r/{code}").text


def test_someone_who_was_out_of_the_club_when_its_room_was_locked_cannot_bring_a_name_in(people):
    club, join = (
        club_of(*people),
        lambda room, each: commands.join(room, Player(each.id, each.name)),
    )
    for each in people:
        change_room(club.room.code, partial(join, each=each))
    leave_club(club.code, people[1].id)
    assert names(lock(club.room.code, True)) == ["Host", "Former member"]
    join_club(club.code, people[1], "Ruder")
    assert names(wake_room(club.room.code))[1] not in ("Rude", "Ruder", "Former member")

"""A socket acts as a player for as long as its session stands for them, and no longer."""

import secrets
import time

import pytest

from game.realtime.runtime import CHECK_SESSIONS_S
from tests.support.client import NEW_PASSWORD, PASSWORD, start_race, start_solo
from tests.support.towers import solution

MOVES = solution(3)


@pytest.fixture
def name():
    return f"Ada {secrets.token_hex(4)}"


def signs_out(server, ada, name):
    ada.http.post("/sign-out")


def changes_the_password_elsewhere(server, ada, name):
    server.visitor().signed_in(name).post_form(
        "/account/password", old_password=PASSWORD, **NEW_PASSWORD
    )


def changes_the_password_here(server, ada, name):
    ada.post_form("/account/password", old_password=PASSWORD, **NEW_PASSWORD)


def resets_the_password_elsewhere(server, ada, name):
    link, elsewhere = server.manage("reset_password", name).stdout.strip(), server.visitor()
    elsewhere.post_form(elsewhere.http.get(link).headers["location"], **NEW_PASSWORD)


def deletes_the_account(server, ada, name):
    ada.post_form("/account/delete", password=PASSWORD)


def is_suspended(server, ada, name):
    server.sql("UPDATE game_user SET is_active = false WHERE username = ?", name.lower())


def stays_away_for_a_year(server, ada, name):
    query = "UPDATE django_session SET expire_date = '2001-01-01 00:00:00' WHERE session_key = ?"
    server.sql(query, ada.http.cookies["sessionid"])


def test_each_way_of_ending_a_session_ends_its_sockets_and_no_others(server, name):
    bystander = start_solo(server.visitor().registered(name))
    sockets = {}
    ways = [signs_out, changes_the_password_elsewhere, resets_the_password_elsewhere]
    ways += [changes_the_password_here, deletes_the_account, is_suspended, stays_away_for_a_year]
    for number, happening in enumerate(ways):
        ada = server.visitor().registered(own_name := f"{name} {number}")
        sockets[happening.__name__] = start_solo(ada)
        happening(server, ada, own_name)
    for way, socket in sockets.items():
        assert (way, socket.close_code()) == (way, 4401)
        socket.expect("error", code="signed_out")
    assert bystander.solve()["ranked"]


def test_it_takes_under_five_seconds_and_the_seat_waits_for_its_owner(own_server, name):
    server = own_server(constants={"game.realtime.runtime.CHECK_SESSIONS_S": CHECK_SESSIONS_S})
    ada = server.visitor().registered(name)
    hers, rivals = start_race([ada, server.player()])
    watcher = ada.join(hers.state["code"], "?watch=1")
    hers.play(MOVES[:3])
    ada.http.post("/sign-out")
    began = time.monotonic()
    assert hers.close_code() == 4401
    assert time.monotonic() - began < 5

    rivals.expect_drop_of(ada.id)
    watcher.expect_drop_of(ada.id)
    assert ada.join(hers.state["code"]).state["you"] is None
    ada.signed_in(name).join(hers.state["code"]).play(MOVES[3:], first_seq=4)


def test_a_guest_who_signs_in_reconnects_as_the_account_in_the_same_race(server, name):
    account, guest = server.visitor().registered(name), server.player()
    socket, _ = start_race([guest, server.player()])
    socket.play(MOVES[:3])
    guest.signed_in(name)
    assert socket.close_code() == 4401
    again = guest.join(socket.state["code"])
    again.play(MOVES[3:], first_seq=4)
    assert again.state["you"] == account.id


def test_registering_keeps_the_socket_until_sign_out(server, name):
    ada, witness = server.player(), server.player()
    socket, witnesses = start_solo(ada), start_solo(witness)
    thief = server.visitor()
    thief.http.cookies.update(ada.http.cookies)
    ada.registered(name)
    # Once this has been noticed, so has all that came before it.
    witness.post_form("/account/delete")
    assert witnesses.close_code() == 4401
    assert socket.solve()["ranked"]

    assert thief.join(socket.state["code"]).state["you"] is None
    assert thief.api("GET", "me").json()["player"] is None
    ada.http.post("/sign-out")
    assert socket.close_code() == 4401

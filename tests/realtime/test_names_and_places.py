"""What open rooms show when a player changes their name, merges or is deleted."""

import secrets

from tests.support.client import PASSWORD, start_race, start_solo


def test_an_open_ghost_room_follows_a_new_name_and_a_merge(server):
    ada, ben = server.player("Rude"), server.player()
    run = start_solo(ada)
    run.solve()
    code = ben.api("POST", f"runs/{run.attempt['id']}/rooms").json()["code"]

    def shows(socket, name):
        socket.state_where(lambda state: name in [each["name"] for each in state["players"]])

    # With no player connected.
    screen = ben.join(code, "?watch=1")
    ada.named("Polite")
    shows(screen, "Polite")
    socket = ben.join(code)
    server.visitor().registered(name := f"Ada {secrets.token_hex(4)}")
    ada.signed_in(name)
    shows(socket, name)


def test_the_loser_is_still_second_after_the_winner_deletes_their_account(server):
    ada, ben = (server.visitor().registered(secrets.token_hex(4)) for _ in range(2))
    winner, loser = start_race([ada, ben])
    winner.solve()
    loser.solve(ms_per_move=10_000)
    loser.phase("finished")
    before = loser.attempt
    ada.post_form("/account/delete", password=PASSWORD)
    race = loser.state_where(lambda state: len(state["race"]["attempts"]) == 1)["race"]
    assert (race["attempts"], race["finishers"], race["rated"]) == ([before], 2, True)
    assert before["result"]["place"] == 2

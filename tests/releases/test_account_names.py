"""Accounts whose names the first release allowed, and today's would not."""

import contextlib

from tests.conftest import back_end
from tests.releases import stored
from tests.releases.launcher import go_back_in_time
from tests.releases.test_stored_data import HARE, REAL_HASHER, TORTOISE
from tests.support.server import Server

LOOK_ALIKE = "\N{CYRILLIC CAPITAL LETTER TE}ortoise"
# Each has the tortoise's password.
ADD_USER = """
INSERT INTO game_user (id, username, password, is_superuser, is_staff, is_active, first_name,
    last_name, email, date_joined)
SELECT ?, ?, password, false, false, true, '', '', '', date_joined
FROM game_user WHERE username = 'tortoise'
"""
ADD_PLAYER = """
INSERT INTO game_player (id, name, user_id, seen_at, opponent_kind) VALUES (?, ?, ?, 0, '')
"""


def test_they_keep_their_sign_ins_and_only_a_duplicate_loses_its_name(request, tmp_path):
    accounts = {LOOK_ALIKE.lower(): LOOK_ALIKE, "root": "Calm Fox", "robert": HARE}
    with (
        back_end(request) as environment,
        contextlib.closing(
            Server(tmp_path, None, REAL_HASHER, go_back_in_time, **environment)
        ) as server,
    ):
        stored.load(1, server)
        for number, (username, name) in enumerate(accounts.items(), 100):
            server.sql(ADD_USER, number, username)
            server.sql(ADD_PLAYER, f"p{number}", name, number)
        server.start()

        def me(visitor, name=None):
            return visitor.api("PUT", "me", {"name": name}).json()

        twin, root, robert = (server.visitor().signed_in(each) for each in accounts)
        assert me(twin, LOOK_ALIKE)["player"]["name"] == LOOK_ALIKE
        assert "set your name to robert" in robert.http.get("/account").text
        for name in TORTOISE.replace("o", "0"), "Calm Fox":
            assert me(server.visitor(), name)["code"] == "name_taken"
        assert me(root)["player"]["name"] == "Calm Fox"
        me(root, "Operator")
        server.visitor().signed_in("root")

"""The first release knew no tiers, and left a hidden run's points in the ratings."""

import contextlib

from tests.conftest import back_end
from tests.releases import stored
from tests.releases.launcher import go_back_in_time
from tests.releases.test_stored_data import HARE, REAL_HASHER
from tests.support.server import Server

HIDE_THE_WINNER = """
UPDATE game_result SET hidden = true
WHERE attempt_id IN (SELECT attempt_id FROM game_ratingchange WHERE "after" > "before")
"""


def test_its_points_go_back_and_registered_players_pass_the_filter(request, tmp_path):
    with (
        back_end(request) as environment,
        contextlib.closing(
            Server(tmp_path, None, REAL_HASHER, go_back_in_time, **environment)
        ) as server,
    ):
        stored.load(1, server)
        server.sql(HIDE_THE_WINNER)
        visitor = server.start().visitor()
        assert server.sql("SELECT points, races FROM game_rating") == [(1500, 0)] * 2
        assert visitor.api("GET", "ratings").json()["total"] == 0
        entries = visitor.api("GET", "leaderboards/classic-3?registered=1").json()["entries"]
        assert HARE in [each["player"]["name"] for each in entries]
        assert {each["player"]["kind"] for each in entries} == {"registered"}

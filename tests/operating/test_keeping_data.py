"""Backing up, restoring, and moving from SQLite to PostgreSQL."""

import contextlib
import itertools
from concurrent.futures import ThreadPoolExecutor

from tests.releases import stored
from tests.support.client import start_solo
from tests.support.server import Server
from tests.support.towers import position_after, solution

# Every stored value of every model, whichever models there are.
DUMP = """
import json
from django.apps import apps
print(*sorted(
    f"{model._meta.label} {json.dumps(row, sort_keys=True, default=str)}"
    for model in apps.get_models(include_auto_created=True)
    for row in model._base_manager.values()
), sep="\\n")
"""
STAFF = """
from django.contrib.auth.models import Permission
from game.models import User
User.objects.create_user("op", password="x").user_permissions.set(Permission.objects.all()[:3])
"""


def returning(player, server):
    visitor = server.visitor()
    visitor.http.cookies = player.http.cookies
    return visitor


def test_a_backup_taken_during_play_restores_players_scores_and_the_run(own_server, tmp_path):
    live = own_server()
    ada = live.player("Ada")
    start_solo(ada).solve()
    run = start_solo(ada, "classic-4")
    run.play(["AB"])
    played = ["AB"]
    with ThreadPoolExecutor() as threads:
        backup = threads.submit(live.manage, "backup", tmp_path / "restored" / "data")
        for move in itertools.cycle(["BC", "CB"]):
            if backup.done() or len(played) == 2_000:
                break
            played.append(move)
            run.play([move], len(played))
    assert backup.result().returncode == 0, backup.result().stderr
    live.kill()

    with contextlib.closing(Server(tmp_path / "restored")) as restored:
        restored.start()
        assert restored.sql("PRAGMA integrity_check") == [("ok",)]
        ada = returning(ada, restored)
        assert ada.leaderboard()["me"]["player"]["name"] == "Ada"
        attempt = ada.join(run.state["code"]).attempt
        query = "SELECT move FROM game_move WHERE attempt_id = ? ORDER BY seq"
        kept = [move for (move,) in restored.sql(query, attempt["id"])]
        assert kept
        assert kept == played[: attempt["seq"]]
        assert attempt["position"] == position_after(kept, "AAAA")

    again = live.manage("backup", tmp_path / "restored" / "data")
    assert again.returncode == 1
    assert "already exists" in again.stderr


def test_moving_to_postgresql_loses_nothing_and_play_goes_on(own_server, postgresql):
    server = own_server()
    ada = server.player("Ada \\N\t\N{GRINNING FACE}")
    start_solo(ada).solve()
    run = start_solo(ada)
    run.play(solution(3)[:3])
    server.stop()
    before = server.manage("shell", "-v0", "-c", STAFF + DUMP).stdout
    assert "game.Step" in before
    assert "game.User_user_permissions" in before

    server.environment["DATABASE_URL"] = postgresql.new_database()
    imported = server.manage("import_sqlite")
    assert f"Copied {len(before.splitlines())} rows" in imported.stdout, imported.stderr
    assert server.manage("shell", "-v0", "-c", DUMP).stdout == before
    assert "already has players" in server.manage("import_sqlite").stderr

    server.start()
    resumed = ada.join(run.state["code"])
    resumed.play(solution(3)[3:], first_seq=4)
    resumed.phase("finished")
    # New rows need the sequences to have moved past the copied ids.
    start_solo(server.player("Ben")).solve()
    assert len(ada.leaderboard()["entries"]) == 2


def test_the_first_releases_file_is_imported_as_it_is(tmp_path, postgresql):
    server = Server(tmp_path)
    stored.load(1, server)
    moves, before = server.sql("SELECT count(*) FROM game_move"), server.database.read_bytes()
    server.environment["DATABASE_URL"] = postgresql.new_database()

    for name, content, reason in ("empty", b"", "not this game's"), ("text", b"x" * 999, "Nothing"):
        (tmp_path / name).write_bytes(content)
        assert reason in server.manage("import_sqlite", tmp_path / name).stderr
    imported = server.manage("import_sqlite")
    assert imported.returncode == 0, imported.stderr
    assert server.sql("SELECT count(*) FROM game_move") == moves != [(0,)]
    assert server.database.read_bytes() == before

"""Play on a release's own server, and keep what it stored.

python -m tests.releases.record VERSION COMMIT

writes VERSION.sqlite.sql, VERSION.postgresql.sql, and VERSION.json with the cookies, ids, room
codes and other things that chance decided. The files of a released version never change.
"""

import argparse
import contextlib
import json
import subprocess
import tempfile
from datetime import timedelta
from pathlib import Path

from bench.versions import exported
from tests.releases import stored
from tests.releases.launcher import STORED_AT, manage_at
from tests.support.client import PASSWORD, start_race, start_solo
from tests.support.daemons import PostgreSQL
from tests.support.server import Server
from tests.support.towers import DETOUR, solution

NOT_THE_CALLERS_SITE = {"DATABASE_URL": "", "REDIS_URL": "", "HANOI_SECRET_KEY": ""}


class Scenario:
    """Every run claims more time than it takes, so that its claim is the time that is stored."""

    def __init__(self, server, code):
        self.server, self.code = server, code
        self.notes = {"cookies": {}, "players": {}, "rooms": {}, "runs": {}}

    def play(self):
        with self.serving(days_before=7):
            self.tortoise = self.server.visitor().registered("Tortoise")
            self.hare = self.server.visitor().registered("Заяц 兎")
            self.guest = self.server.player("L'oie \"d'or\" \\ 🗼")
            self.tortoise.post_form("/account/email", email="slow@example.org", password=PASSWORD)
            self.solo("last_week", self.guest, ms_per_move=1_000)
        with self.serving(days_before=1):
            self.solo("yesterday", self.guest, ms_per_move=2_000)
            self.daily("daily_yesterday")
        with self.serving(days_before=0):
            self.daily("daily")
            self.rated_race()
            self.hidden_and_hinted_runs()
            self.race_against_opponents()
            # Its socket is still open when the server stops, as in an upgrade.
            half_done = start_solo(self.guest, "classic-4")
            half_done.play(solution(4)[:7], ms_per_move=1_000)
            self.note("half_done", half_done)
        for name in ("tortoise", "hare", "guest"):
            visitor = getattr(self, name)
            self.notes["players"][name] = visitor.id
            self.notes["cookies"][name] = visitor.http.cookies["sessionid"]

    @contextlib.contextmanager
    def serving(self, days_before):
        self.server.command = (*manage_at(STORED_AT - timedelta(days_before), self.code), "serve")
        self.server.start()
        yield
        assert self.server.stop() == 0
        assert "Traceback" not in self.server.log, self.server.log

    def manage(self, *arguments, **environment):
        command = [*manage_at(STORED_AT, self.code), *arguments]
        subprocess.run(command, env={**self.server.environment, **environment}, check=True)

    def note(self, name, socket):
        self.notes["rooms"][name] = socket.state["code"]
        self.notes["runs"][name] = socket.attempt["id"]

    def solo(self, name, player, mode="classic-3", **options):
        socket = start_solo(player, mode)
        socket.solve(**options)
        self.note(name, socket)

    def daily(self, name):
        socket = self.tortoise.join(self.tortoise.api("POST", "daily").json()["code"])
        socket.send("start")
        self.notes[f"{name}_puzzle"] = socket.phase("running")["race"]["puzzle"]
        socket.solve(ms_per_move=1_500)
        self.note(name, socket)

    def rated_race(self):
        winner, second, quitter = start_race([self.tortoise, self.hare, self.guest])
        winner.solve(DETOUR, ms_per_move=2_500)
        second.solve(ms_per_move=3_000)
        quitter.play(["AB"])
        quitter.send("resign")
        winner.phase("finished")
        winner.send("lock")
        winner.state_where(lambda state: state["locked"])
        self.note("won", winner)
        self.note("lost", second)
        self.note("resigned", quitter)

    def hidden_and_hinted_runs(self):
        hinted = start_solo(self.tortoise)
        hinted.send("hint", attempt=hinted.attempt["id"])
        hinted.expect("hint")
        hinted.solve(ms_per_move=600)
        self.note("hinted", hinted)

        self.solo("hidden", self.hare, ms_per_move=500)
        account = ["--no-input", "--username=operator", "--email=operator@example.org"]
        self.manage("createsuperuser", *account, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        operator = self.server.visitor()
        operator.post_form("/admin/login/", username="operator", password=PASSWORD)
        selection = {"action": "hide", "_selected_action": self.notes["runs"]["hidden"]}
        assert operator.post_form("/admin/game/result/", **selection).status_code == 302
        self.notes["cookies"]["operator"] = operator.http.cookies["sessionid"]

    def race_against_opponents(self):
        self.solo("ghosted", self.hare, "fourpeg-4", ms_per_move=4_000)
        room = self.guest.api("POST", f"runs/{self.notes['runs']['ghosted']}/rooms").json()
        socket = self.guest.join(room["code"])
        socket.send("add_computer", level=4)
        socket.send("start")
        socket.phase("running")
        socket.solve(ms_per_move=5_000)
        computer = socket.phase("finished")["race"]["attempts"][-1]
        self.notes["computer_time_ms"] = computer["result"]["time_ms"]
        self.note("against_opponents", socket)


def record(version, commit):
    with (
        exported(commit) as release,
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Server(Path(folder), **NOT_THE_CALLERS_SITE)) as server,
        PostgreSQL() as postgresql,
    ):
        stored.give_secret_key(server)
        scenario = Scenario(server, release.folder)
        scenario.play()
        stored.dump_sqlite(version, server.database)
        # The release itself makes the tables and copies the rows, so both dumps hold the same.
        url = postgresql.new_database()
        scenario.manage("import_sqlite", DATABASE_URL=url)
        stored.dump_postgresql(version, url)
    notes = json.dumps({"made_by": release.name, **scenario.notes}, indent=2)
    (stored.FOLDER / f"{version}.json").write_text(f"{notes}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.releases.record")
    parser.add_argument("version", type=int, help="of the stored format")
    parser.add_argument("commit", help="the release")
    record(**vars(parser.parse_args()))

"""The files that hold what a release stored, and how they are written and loaded."""

import contextlib
import re
import sqlite3
import subprocess
from pathlib import Path

import psycopg

from tests.support.daemons import find_program

FOLDER = Path(__file__).parent


def give_secret_key(server):
    """The stored sessions are signed with it."""
    server.database.parent.mkdir()
    server.database.with_name("secret-key").write_text("the key of a site that never existed\n")


def dump_sqlite(version, path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        sql = "".join(f"{statement}\n" for statement in db.iterdump())
    (FOLDER / f"{version}.sqlite.sql").write_text(sql, "utf-8")


def dump_postgresql(version, url):
    command = [find_program("pg_dump"), "--no-owner", "--inserts", "--rows-per-insert=1000", url]
    dump = subprocess.check_output(command, encoding="utf-8")
    # Comments, psql's own commands, and time limits that an older PostgreSQL may not know.
    sql = re.sub(r"^(--.*|\\.*|SET \w+_timeout .*|)\n", "", dump, flags=re.MULTILINE)
    (FOLDER / f"{version}.postgresql.sql").write_text(sql, "utf-8")


def load(version, server):
    """Fill a server's empty database with a release's tables and rows."""
    give_secret_key(server)
    if url := server.environment.get("DATABASE_URL"):
        with psycopg.connect(url) as db:
            db.execute((FOLDER / f"{version}.postgresql.sql").read_text("utf-8"))
    else:
        with contextlib.closing(sqlite3.connect(server.database)) as db:
            db.executescript((FOLDER / f"{version}.sqlite.sql").read_text("utf-8"))

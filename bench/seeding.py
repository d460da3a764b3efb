"""Fills a server's SQLite file with copies of one real run: playing a million would take hours."""

import contextlib
import sqlite3
import time
from pathlib import Path

RESULTS_EACH = 10
# Enough for the whole of this month so far, and part of the last.
CLUB_DAYS = 32
DAY_MS = 86_400_000
# How the leaderboard packs moves and time into one score.
TIME_BITS = 40


def seed(database: Path, players: int) -> None:
    """The database must hold a single attempt, solved and ranked. Every copy beats it."""
    with contextlib.closing(sqlite3.connect(database, timeout=60)) as db:
        db.executescript("PRAGMA cache_size=-1000000; PRAGMA synchronous=OFF")
        with db:
            runs = players * RESULTS_EACH
            # Copy n is of player n / 10, in race n % 10.
            player, key = f"printf('seed%012d', n / {RESULTS_EACH})", "n + 100"
            _copy(db, "game_player", players, id="printf('seed%012d', n)", name="'Player ' || n")
            _copy(db, "game_race", RESULTS_EACH, id=key, room_id="NULL")
            race = f"n % {RESULTS_EACH} + 100"
            _copy(db, "game_attempt", runs, id=key, race_id=race, player_id=player)
            scores = {"moves": "7 + abs(random()) % 8", "time_ms": "1000 + abs(random()) % 60000"}
            _copy(db, "game_result", runs, attempt_id=key, player_id=player, **scores)
            for (board,) in db.execute("SELECT board FROM game_best").fetchall():
                _rank(db, board)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def seed_club(database: Path, members: int, one_in: int) -> None:
    """Add seeded players to the one club. Each has met every daily puzzle and challenge."""
    today = int(1000 * time.time()) // DAY_MS
    first_day = today - CLUB_DAYS + 1
    with contextlib.closing(sqlite3.connect(database, timeout=60)) as db:
        with db:
            db.execute("UPDATE game_club SET founded_at = ?", [first_day * DAY_MS])
            db.execute("UPDATE game_challenge SET starts_at = 0")
            player = f"printf('seed%012d', n % {members} * {one_in})"
            _copy(db, "game_membership", members, id="n + 100", player_id=player, joined_at="0")
            db.execute("UPDATE game_membership SET name = 'Pupil ' || id WHERE id % 2")
            for day in range(first_day, today + 1):
                _play_daily(db, day, members, player)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _play_daily(db: sqlite3.Connection, day: int, members: int, player: str) -> None:
    (last,) = db.execute("SELECT max(id) FROM game_attempt").fetchone()
    key, noon = f"n + {last + 1}", str(day * DAY_MS + DAY_MS // 2)
    _copy(db, "game_race", 1, id=str(day), room_id="NULL")
    _copy(db, "game_attempt", members, id=key, race_id=str(day), player_id=player, day=str(day))
    run = {"moves": "40 + abs(random()) % 30", "time_ms": "20000 + abs(random()) % 200000"}
    run |= {"mode": "'daily'", "began_at": noon, "finished_at": noon}
    _copy(db, "game_result", members, attempt_id=key, player_id=player, **run)
    db.execute(
        f"""
        INSERT INTO game_best (board, player_id, result_id, score, finished_at)
        SELECT 'daily/moves/day/' || date(finished_at / 1000, 'unixepoch'), player_id, attempt_id,
            (moves << {TIME_BITS}) + time_ms, finished_at
        FROM game_result WHERE attempt_id > ?
        """,
        [last],
    )


def _copy(db: sqlite3.Connection, table: str, count: int, **changed: str) -> None:
    """Copy a table's one row. `changed` gives columns as SQL, in terms of the copy's number n."""
    columns = [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])]
    values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
    db.execute(f"""
        WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT {count})
        INSERT INTO {table} SELECT {values} FROM (SELECT * FROM {table} LIMIT 1), numbers
    """)


def _rank(db: sqlite3.Connection, board: str) -> None:
    score = f"(moves << {TIME_BITS}) + time_ms" if "/moves/" in board else "time_ms"
    db.execute(
        f"""
        INSERT INTO game_best (board, player_id, result_id, score, finished_at)
        SELECT ?, player_id, attempt_id, min({score}), finished_at
        FROM game_result WHERE player_id LIKE 'seed%' GROUP BY player_id
        """,
        [board],
    )

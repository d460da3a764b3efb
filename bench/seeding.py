"""Fills a server's SQLite file with copies of one real run: playing a million would take hours."""

import contextlib
import sqlite3
from pathlib import Path

RESULTS_EACH = 10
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

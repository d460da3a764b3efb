"""Where the data lives: SQLite alone, or PostgreSQL and Redis for several processes."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # A deferred transaction that starts to write fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise SystemExit("DATABASE_URL must look like postgresql://user:password@host/name.")
    _require_scale_extra("DATABASE_URL", "psycopg_pool")
    database = environ.Env.db_url_config(url)
    options = {
        # Under ASGI each request has a thread of its own, and would open a connection of its own.
        # A short reconnect_timeout keeps the pool's back-off from outlasting an outage.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 10, "reconnect_timeout": 4},
        "connect_timeout": 5,
        # A machine that vanishes must not keep a room locked.
        "options": "-c idle_in_transaction_session_timeout=30s",
        **database.get("OPTIONS", {}),
    }
    return {**database, "OPTIONS": options, "CONN_HEALTH_CHECKS": True}


def redis_url(url: str) -> str:
    if url:
        if not url.startswith(("redis://", "rediss://", "unix://")):
            raise SystemExit("REDIS_URL must look like redis://host:6379/0.")
        _require_scale_extra("REDIS_URL", "redis")
    return url


def _require_scale_extra(variable: str, module: str) -> None:
    if not find_spec(module):
        raise SystemExit(f'{variable} needs the scale extra: pip install ".[scale]"')

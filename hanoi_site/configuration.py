"""Settings that take more than reading a variable."""

import secrets
from collections.abc import Iterable
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ


def stored_secret_key(path: Path) -> str:
    """The key in this file, generated on first use. Sessions, and so guests, depend on it."""
    path.touch(mode=0o600)
    if not path.read_text().strip():
        # Processes that start together each add a line, and all use the first.
        with path.open("a") as file:
            file.write(secrets.token_urlsafe(50) + "\n")
    return path.read_text().strip().splitlines()[0]


def origin_of(public_url: str) -> tuple[str, str]:
    """The origin, as a browser writes it, and the host name of a site's address.

    >>> origin_of(" https://Hanoi.example.org:443/ ")
    ('https://hanoi.example.org', 'hanoi.example.org')
    """
    if not public_url.strip():
        return "", ""
    url = urlsplit(public_url.strip().lower())
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise SystemExit(
            f"HANOI_PUBLIC_URL must look like https://hanoi.example.org, not {public_url!r}."
        )
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.removesuffix(default_port)}", url.hostname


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
        _require_scale_extra("REDIS_URL", "channels_redis")
    return url


def channel_layer(url: str) -> dict[str, Any]:
    # Only the scale extra installs this.
    from redis.asyncio.connection import parse_url

    return {
        # Not RedisChannelLayer, which loses most messages at a few hundred moves a second.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": url, "socket_timeout": 5, "socket_connect_timeout": 5}],
            # Channels are common to all of Redis's databases, which may be different sites'.
            "prefix": f"hanoi:{parse_url(url).get('db', 0)}:",
        },
    }


def _require_scale_extra(variable: str, module: str) -> None:
    if not find_spec(module):
        raise SystemExit(f'{variable} needs the scale extra: pip install ".[scale]"')


def networks(entries: Iterable[str]) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(entry.strip()) for entry in entries if entry.strip()]
    except ValueError as error:
        raise SystemExit(f"HANOI_TRUSTED_PROXIES takes addresses and networks: {error}") from None

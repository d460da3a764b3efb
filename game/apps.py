import sqlite3
from typing import Any

import django_stubs_ext
from django.apps import AppConfig
from django.core import checks
from django.db import connection

# Lets the admin's classes be subscripted, as the type checker requires.
django_stubs_ext.monkeypatch()

# For UPDATE ... RETURNING. Django itself accepts older ones.
OLDEST_SQLITE = (3, 35)


@checks.register()
def check_sqlite_version(**_: Any) -> list[checks.CheckMessage]:
    if connection.vendor != "sqlite" or sqlite3.sqlite_version_info >= OLDEST_SQLITE:
        return []
    message = f"Hanoi Race needs SQLite 3.35 or newer; this Python has {sqlite3.sqlite_version}."
    return [checks.Error(message, hint="Use a newer Python, or PostgreSQL.", id="game.E001")]


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Hanoi Race"
    default_auto_field = "django.db.models.BigAutoField"

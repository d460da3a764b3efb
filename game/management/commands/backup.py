import contextlib
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection


class Command(BaseCommand):
    help = "Copy the SQLite database and the secret key into a new data folder, even during play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="must not exist yet")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL is set: back up PostgreSQL with pg_dump.")
        if not settings.SQLITE_PATH.exists():
            raise CommandError(f"There is no database in {settings.DATA_DIR}.")
        try:
            folder.mkdir(mode=0o700, parents=True)
            _copy_database(folder / settings.SQLITE_PATH.name)
            # Without the key, every session is void and every guest loses their scores.
            key = folder / settings.SECRET_KEY_PATH.name
            key.touch(mode=0o600)
            key.write_text(settings.SECRET_KEY)
        except FileExistsError:
            raise CommandError(f"{folder} already exists. Name a new folder.") from None
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"The backup failed: {error}") from None
        self.stdout.write(f"Backed up to {folder}. To restore, use it as HANOI_DATA_DIR.")


def _copy_database(path: Path) -> None:
    """One snapshot, which in WAL mode holds up no writer."""
    # Under another name until it is whole, so that half a copy cannot pass for a backup.
    partial = path.with_suffix(".partial")
    connection.ensure_connection()
    with contextlib.closing(sqlite3.connect(partial)) as copy:
        connection.connection.backup(copy)
    partial.rename(path)

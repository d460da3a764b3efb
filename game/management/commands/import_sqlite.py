import sqlite3
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.db.utils import ConnectionHandler

from game import models
from game.management.migrating import migrate

SOURCE = "source"


class Command(BaseCommand):
    help = "Copy everything from SQLite into the unused PostgreSQL database at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", default=settings.SQLITE_PATH, help="default: %(default)s"
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database that is to be filled.")
        if not file.is_file():
            raise CommandError(f"There is no database at {file}.")
        migrate()
        if models.Player.objects.exists() or models.User.objects.exists():
            raise CommandError("PostgreSQL already has players or users. Use a new database.")
        try:
            with _migrated_copy_of(file), transaction.atomic():
                rows = _copy_everything()
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Nothing was copied: {error}") from None
        self.stdout.write(
            f"Copied {rows} rows. Keep the same secret key, or guests lose their scores."
        )


@contextmanager
def _migrated_copy_of(file: Path) -> Iterator[None]:
    """Open as SOURCE a snapshot, which can be brought up to date without changing the original."""
    with TemporaryDirectory() as folder, closing(sqlite3.connect(file)) as original:
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/copy"}
        original.execute("VACUUM INTO ?", [sqlite["NAME"]])
        connections[SOURCE] = ConnectionHandler({"default": {}, SOURCE: sqlite})[SOURCE]
        with closing(connections[SOURCE]) as copy:
            applied = MigrationRecorder(copy).applied_migrations().keys()
            if not applied or applied - MigrationRecorder(connection).applied_migrations().keys():
                raise CommandError("The SQLite file is not this game's, or is a later release's.")
            call_command("migrate", database=SOURCE, interactive=False, verbosity=0)
            yield


def _copy_everything() -> int:
    stored = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    tables = [model._meta.db_table for model in stored]
    with connection.cursor() as cursor:
        # Migrating made permissions and content types, perhaps under other ids than the source's.
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        # In any order: foreign keys are checked at the commit.
        rows = sum(_copy(model, cursor) for model in stored)
        for statement in connection.ops.sequence_reset_sql(no_style(), stored):
            cursor.execute(statement)
    return rows


def _copy(model: type[Model], cursor: Any) -> int:
    """By COPY, because saving would stamp `auto_now` fields anew."""
    quote, fields = connection.ops.quote_name, model._meta.local_concrete_fields
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    with (
        connection.wrap_database_errors,
        cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy,
    ):
        for row in rows.iterator():
            pairs = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, connection) for field, value in pairs])
    return rows.count()

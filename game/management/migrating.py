from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

# Any number will do, so long as every process uses the same.
LOCK_KEY = 7_000_001


def migrate() -> None:
    """Bring the database up to date. Processes that start together take turns."""
    try:
        if connection.vendor != "postgresql":
            call_command("migrate", interactive=False, verbosity=0)
            return
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK_KEY])
            call_command("migrate", interactive=False, verbosity=0)
            cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK_KEY])
    except OperationalError as error:
        raise CommandError(f"The database cannot be used: {error}") from None
    finally:
        connection.close()

"""Runs a manage.py whose clock starts at a chosen moment: launcher.py MOMENT MANAGE ARGUMENT..."""

import runpy
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import time_machine

# When the last of every release's data was stored: a Wednesday, far from midnight.
STORED_AT = datetime(2025, 3, 12, 12, tzinfo=UTC)


def go_back_in_time():
    """On the real date the rooms and sessions would be pruned, and the day's boards be over."""
    time_machine.travel(STORED_AT + timedelta(minutes=30)).start()


def manage_at(moment, code):
    """The command that runs the manage.py in the folder `code`."""
    return (sys.executable, __file__, moment.isoformat(), str(code / "manage.py"))


if __name__ == "__main__":
    _, moment, *sys.argv = sys.argv
    sys.path[0] = str(Path(sys.argv[0]).parent)
    time_machine.travel(datetime.fromisoformat(moment)).start()
    runpy.run_path(sys.argv[0], run_name="__main__")

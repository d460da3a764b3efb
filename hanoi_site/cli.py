"""The `hanoi` command: Django's management commands, with `serve` as the default."""

import asyncio
import contextlib
import os
import sys
import warnings

from django.conf import settings
from django.core.management import execute_from_command_line, load_command_class

# Loading the site's settings would make a data folder, and its apps take a second to import.
STANDALONE_COMMANDS = ("solve", "verify")


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith(("--port", "--lan", "--bind")):
        arguments = ["serve", *arguments]
    manage(arguments)


def manage(arguments: list[str]) -> None:
    if arguments and arguments[0] in STANDALONE_COMMANDS:
        settings.configure()
        load_command_class("game", arguments[0]).run_from_argv([sys.argv[0], *arguments])
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hanoi_site.settings")
    _prefer_uvloop()
    execute_from_command_line([sys.argv[0], *arguments])


def _prefer_uvloop() -> None:
    """Daphne makes its event loop as Django starts, and only a policy can say which kind."""
    with contextlib.suppress(ImportError), warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

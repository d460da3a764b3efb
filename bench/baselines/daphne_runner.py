import asyncio
import sys
from collections.abc import Callable

import uvloop


def run_on_daphne(make_application: Callable[[], object]) -> None:
    """Serve on the port that the command line names, with the same event loop as ours."""
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    # Daphne makes its loop when it is imported.
    from daphne.server import Server

    endpoint = f"tcp:port={sys.argv[1]}:interface=127.0.0.1:backlog=1024"
    Server(make_application(), endpoints=[endpoint]).run()

"""Rooms in which a browser meets players who are programs."""

from tests.support.client import gather


def race_against_host(server, visit, mode="classic-3", url=None, **options):
    """A tab and the host's socket, at "Go!"."""
    (host,) = gather([server.player("Host")], mode)
    tab = visit(f"{url or server.url}/r/{host.state['code']}", **options)
    tab.expect_view("lobby")
    host.send("start")
    host.phase("running")
    tab.await_go()
    return tab, host


def guest_attempt(host):
    return host.state["race"]["attempts"][1]

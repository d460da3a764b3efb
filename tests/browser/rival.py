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


def start_with_sizes(sizes):
    """Start a race with a handicap, given each socket's number of disks. The first is the host."""
    host = next(iter(sizes))
    host.send("handicap", handicap="choose")
    for socket, disks in sizes.items():
        host.send("disks", disks=disks, player_id=socket.state["you"])
    host.send("start")
    for socket in sizes:
        socket.phase("running")


def guest_attempt(host):
    return host.state["race"]["attempts"][1]

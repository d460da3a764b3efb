"""Rooms in which a browser meets players who are programs."""

from tests.browser.tab import DESKTOP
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


def run_race(host, paces):
    host.send("start")
    finish_race(paces)


def finish_race(paces):
    """Have each socket solve the race that is starting, at its own milliseconds a move."""
    for socket, ms_per_move in paces.items():
        socket.phase("running")
        socket.solve(ms_per_move=ms_per_move)
    for socket in paces:
        socket.phase("finished")


def visit_as(visit, player, path, device=DESKTOP):
    """A tab of a player who is also a program."""
    cookies = [
        {"name": name, "value": value, "url": player.url}
        for name, value in player.http.cookies.items()
    ]
    return visit(player.url + path, device, storage_state={"cookies": cookies})

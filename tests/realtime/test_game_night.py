"""Handicaps, series and reactions, as any client has them."""

import pytest
from limits import parse

from game.engine.modes import KINDS
from game.rate_limits import Rate
from tests.support.client import gather
from tests.support.towers import shortest_solution


def sizes(socket):
    return [each["disks"] for each in socket.state["players"]]


def next_race(sockets):
    previous = sockets[0].state["race"]
    sockets[0].send("start")
    for socket in sockets:
        socket.state_where(
            lambda state: (
                state["phase"] == "running"
                and (not previous or state["race"]["id"] > previous["id"])
            )
        )


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.key)
def test_a_client_that_knows_only_its_own_puzzle_races_at_its_own_size(server, kind):
    small, usual, large = (f"{kind.key}-{disks}" for disks in kind.sizes[:3])
    players = [server.player(), server.player()]
    host, guest = sockets = gather(players, usual)
    screen = server.visitor().join(host.state["code"], "?watch=1")
    host.send("handicap", handicap="choose")
    host.send("disks", disks=kind.sizes[2])
    guest.state_where(lambda state: state["handicap"] == "choose")
    guest.send("disks", disks=kind.sizes[0])
    host.until(lambda: sizes(host) == [kind.sizes[2], kind.sizes[0]])
    next_race(sockets)

    for socket, mode in (host, large), (guest, small), (screen, usual):
        race = socket.phase("running")["race"]
        assert (race["mode"], race["puzzle"]) == (mode, race["puzzles"][mode])
        assert [each["mode"] for each in race["attempts"]] == [large, small]
    for player, socket, mode in zip(players, sockets, (large, small), strict=True):
        optimal = socket.state["race"]["puzzle"]["optimal"]
        assert socket.attempt["remaining"] == optimal
        result = socket.solve()
        assert (result["moves"], result["optimal"]) == (optimal, optimal)
        assert player.leaderboard(mode)["me"]["attempt"] == socket.attempt["id"]
        assert player.leaderboard(usual)["me"] is None

    review = players[1].api("GET", f"runs/{guest.attempt['id']}").json()
    assert (review["mode"], review["puzzle"]) == (small, guest.state["race"]["puzzle"])
    [rival] = review["rivals"]
    assert (rival["mode"], rival["remaining"][0][1] + 1) == (large, rival["optimal"])
    ghosts_room = players[0].api("POST", f"runs/{guest.attempt['id']}/rooms").json()["code"]
    assert players[0].join(ghosts_room).state["mode"] == small
    [run] = players[1].http.get("/account/data").json()["runs"]
    assert (run["mode"], run["puzzle"]["goal"]) == (small, review["puzzle"]["goal"])


def test_no_size_of_a_scramble_shows_in_its_countdown(server):
    (host,) = gather([server.player()], "scramble-5")
    host.send("handicap", handicap="choose")
    host.send("disks", disks=3)
    host.send("start")
    race = host.expect("state", phase="countdown")["race"]
    assert (race["puzzle"], race["puzzles"], race["attempts"][0]["position"]) == (None, {}, None)


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        *[("series", {"races": races}, "malformed") for races in (0, 2, 9, "3", True, 3.5)],
        ("handicap", {"handicap": "on"}, "malformed"),
        ("disks", {"disks": "4"}, "malformed"),
        *[("disks", {"disks": disks}, "no_such_size") for disks in (2, 11, 10**30)],
        ("react", {"emoji": "💩"}, "malformed"),
        ("react", {"emoji": "👏<b>"}, "malformed"),
    ],
)
def test_what_is_refused_changes_nothing(server, kind, fields, code):
    (host,) = gather([server.player()])
    host.send("handicap", handicap="auto")
    version = host.fresh_state()["version"]
    host.send(kind, **fields)
    host.expect("error", code=code)
    assert host.fresh_state()["version"] == version


def test_a_series_and_its_sizes_outlast_a_killed_server(own_server):
    server = own_server()
    players = [server.player("Ada"), server.player("Ben")]
    fast, slow = sockets = gather(players, "classic-4")
    code = fast.state["code"]
    fast.send("series", races=3)
    fast.send("handicap", handicap="auto")
    fast.send("rotate")
    next_race(sockets)
    fast.solve(ms_per_move=1_000)
    slow.solve(ms_per_move=4_000)
    assert (fast.phase("finished")["mode"], sizes(fast)) == ("scramble-5", [6, 4])
    next_race(sockets)
    moves = shortest_solution(slow.state["race"]["puzzle"])
    slow.play(moves[:3])

    server.kill()
    server.start()
    fast, slow = (player.join(code) for player in players)
    assert slow.attempt["mode"] == "scramble-4"
    slow.solve(moves, ms_per_move=2_000)
    fast.solve(ms_per_move=1_000)
    slow.phase("finished")
    slow.send("leave")
    state = fast.state_where(lambda state: len(state["players"]) == 1)
    assert state["series"] == {
        "races": 3,
        "played": 2,
        "standings": [{"player": each.id, "points": 3} for each in reversed(players)],
        "absent": [{"id": players[1].id, "name": "Ben", "kind": "guest"}],
    }
    assert state["mode"].startswith("fourpeg")


def test_a_reaction_reaches_the_room_unless_its_sender_is_racing_or_only_watching(server):
    host, guest = sockets = gather([server.player(), server.player()])
    screen = server.visitor().join(host.state["code"], "?watch=1")
    version = host.fresh_state()["version"]
    guest.send("react", emoji="🐢")
    for socket in host, guest, screen:
        socket.expect("reaction", player=guest.state["you"], emoji="🐢")
    assert host.fresh_state()["version"] == version
    screen.send("react", emoji="🔥")
    screen.expect("error", code="not_a_player")

    next_race(sockets)
    guest.send("react", emoji="🔥")
    guest.expect("error", code="wrong_phase")
    host.solve()
    host.send("react", emoji="🎉")
    assert screen.expect("reaction")["emoji"] == "🎉"


def test_too_many_reactions_are_dropped_whichever_tab_sends_them(own_server):
    # By the hour, so that a slow machine does not earn more of them.
    limits = {
        "game.rate_limits.Rate.REACTIONS.limit": parse(f"{Rate.REACTIONS.limit.amount} per hour"),
        "game.rate_limits.Rate.ROOM_REACTIONS.limit": parse("7 per hour"),
    }
    server = own_server(constants=limits)
    players = [server.player(), server.player()]
    keen, other = gather(players)
    second_tab = players[0].join(keen.state["code"])
    for socket in [keen] * 3 + [second_tab] * 2:
        socket.send("react", emoji="👏")
        other.expect("reaction")
    second_tab.send("react", emoji="👏")
    assert "in this room" not in second_tab.expect("error", code="too_many_reactions")["message"]

    for _ in range(3):
        other.send("react", emoji="😮")
    assert "in this room" in other.expect("error", code="too_many_reactions")["message"]
    second_tab.fresh_state()
    assert sum(each["type"] == "reaction" for each in second_tab.heard) == 7

import pytest

from tests.support.client import start_solo


class Class:
    """A club, with an owner and two members who have names in it."""

    def __init__(self, server):
        self.owner, self.ada, self.ben = map(server.player, ["Owner", "Speedy", "Zoomer"])
        self.path = "clubs/" + self.owner.api("POST", "clubs", {"name": "7b"}).json()["code"]
        for player, name in (self.ada, "Ada"), (self.ben, "Ben"):
            player.api("PUT", f"{self.path}/me", {"name": name})
        self.room = self.owner.api("GET", self.path).json()["room"]


@pytest.fixture
def club(server):
    return Class(server)


def await_names(socket, *names):
    socket.state_where(lambda state: tuple(each["name"] for each in state["players"]) == names)


def test_an_outsiders_socket_is_closed_having_heard_nothing(server, club):
    ada = club.ada.join(club.room)
    for outsider in server.visitor(), server.player("Stranger"):
        for query in "", "?watch=1":
            socket = outsider.connect(club.room, query)
            for kind in "sync", "join":
                socket.send_until_closed([f'{{"type": "{kind}"}}'])
            ada.send("react", emoji="👏")
            assert socket.close_code() == 4404
            assert {each["type"] for each in socket.heard} <= {"error"}


def test_members_race_under_their_club_names_and_the_world_sees_their_own(club):
    ada, ben = club.ada.join(club.room), club.ben.join(club.room)
    assert [each["name"] for each in ben.state["players"]] == ["Ada", "Ben"]
    assert (ben.state["club"], ben.state["host"]) == (True, club.ada.id)
    club.ben.api("PUT", f"{club.path}/me", {"name": "Benjamin"})
    await_names(ada, "Ada", "Benjamin")
    ada.send("start")
    ada.phase("running")
    ada.solve()
    assert ada.attempt["player"]["name"] == "Ada"
    review = club.ada.api("GET", f"runs/{ada.attempt['id']}").json()
    assert review["player"]["name"] == "Speedy"
    assert start_solo(club.ada).state["players"][0]["name"] == "Speedy"


def test_the_room_stays_the_owners_and_a_stand_in_cannot_keep_its_door(club):
    ada, _ = club.ada.join(club.room), club.ben.join(club.room)
    for kind in "lock", "generated_names", "remove", "readmit":
        ada.send(kind, player_id=club.ben.id)
        ada.expect("error", code="not_owner")
    owner = club.owner.join(club.room)
    assert owner.state["host"] == club.owner.id
    owner.send("host", player_id=club.ada.id)
    owner.expect("error", code="club_room")
    owner.send("leave")
    owner.state_where(lambda state: state["host"] == club.ada.id)
    assert owner.state["stands_in_for"] == club.owner.id


def test_whoever_goes_from_the_club_goes_from_its_room_even_if_they_only_watch(club):
    owner, ada = club.owner.join(club.room), club.ada.join(club.room)
    screen = club.ben.join(club.room, "?watch=1")
    owner.send("start")
    owner.phase("running")
    club.owner.api("DELETE", f"{club.path}/members/{club.ada.id}")
    club.ben.api("DELETE", f"{club.path}/me")
    assert (ada.close_code(), screen.close_code()) == (4404, 4404)
    await_names(owner, "Owner")
    attempt = owner.attempt_of(club.ada.id)
    assert (attempt["status"], attempt["player"]["name"]) == ("resigned", "Former member")
    club.owner.api("DELETE", club.path)
    assert owner.close_code() == 4404


def test_a_big_screen_in_a_clubs_room_ends_with_its_session(server, club):
    club.owner.registered("Signs Out")
    screen = club.owner.join(club.room, "?watch=1")
    club.owner.post_form("/sign-out")
    assert screen.close_code() == 4401


def test_a_lock_holds_against_a_members_new_name_and_not_against_the_owners_choice(club):
    owner, _ = club.owner.join(club.room), club.ada.join(club.room)
    owner.send("lock")
    owner.state_where(lambda state: state["locked"])
    club.ada.api("DELETE", f"{club.path}/me")
    club.ada.api("PUT", f"{club.path}/me", {"name": "Rude"})
    assert club.ada.join(club.room).member(club.ada.id)["name"] == "Ada"
    club.owner.api("PATCH", f"{club.path}/members/{club.ada.id}", {"name": "Ada B"})
    await_names(owner, "Owner", "Ada B")

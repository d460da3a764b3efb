"""Making, joining, running and leaving a club."""

import pytest

from game import models
from game.store import clubs
from game.store.players import create_guest
from tests.support.clubs import Caller, club_of, enrolled
from tests.support.runs import begin_daily, begin_race, begin_solo, finish, registered, solve
from tests.support.towers import DETOUR

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return club_of(create_guest("Teacher"))


@pytest.fixture
def owner(club):
    return Caller(club.owner)


def test_strangers_make_a_club_and_join_it_with_no_account():
    ada, ben, cy = Caller(), Caller(), Caller()
    made = ada.api("POST", "clubs", {"name": "  The \u200b Lovelaces "})
    code = made.json()["code"]
    assert made.status_code == 201
    assert ben.api("PUT", f"clubs/{code.lower()}/me", {"name": " Ben  Lee"}).status_code == 200
    public = cy.api("PUT", f"clubs/{code}/me").json()["player"]

    club = ben.read(f"clubs/{code}")
    assert (club["name"], club["owner"]) == ("The Lovelaces", ada.read("me")["player"]["id"])
    assert [each["name"] for each in club["members"][1:]] == ["Ben Lee", public["name"]]
    assert cy.read("me")["player"] == public
    assert ben.read("me")["player"]["name"] != "Ben Lee"


def test_a_name_in_a_club_is_kept_changed_or_dropped_and_may_be_a_registered_players(club):
    registered("Ada")
    pupil = Caller(create_guest("Speedy"))
    bodies = [{"name": "Ada"}, {}, {"name": None}, {"name": "Ada L"}, {"name": " "}]
    answers = [pupil.api("PUT", f"clubs/{club.code}/me", body).json() for body in bodies]
    assert [each["player"]["name"] for each in answers] == ["Ada", "Ada", "Ada", "Ada L", "Speedy"]
    assert pupil.members(club) == ["Teacher", "Speedy"]


@pytest.mark.parametrize("name", ["\u200b", "x" * 61, "x" * 100_000], ids=len)
def test_a_bad_name_is_refused_and_nothing_is_made(club, name):
    stranger = Caller()
    assert stranger.refusal("POST", "clubs", {"name": name}) == (422, "bad_name")
    assert stranger.refusal("PUT", f"clubs/{club.code}/me", {"name": name}) == (422, "bad_name")
    assert (models.Club.objects.count(), models.Player.objects.count()) == (1, 1)


@pytest.mark.parametrize("way_in", ["/join?code={}", "/r/{}", "/c/{}/", "/join?code=http://x/c/{}"])
def test_a_clubs_code_is_typed_where_a_rooms_is(club, way_in):
    page = Caller().get(way_in.format(club.code.lower()), follow=True)
    assert (page.request["PATH_INFO"], "Class 7b" in page.text) == (f"/c/{club.code}", True)


def test_the_masthead_leads_to_a_players_one_club_or_to_all_of_them(club, owner):
    assert (Caller().get("/c").url, owner.get("/c").url) == ("/clubs", f"/c/{club.code}")
    club_of(club.owner, name="<b>Chess</b>")
    page = owner.get("/c", follow=True).text
    assert ("Class 7b" in page, "&lt;b&gt;Chess" in page) == (True, True)


def test_a_clubs_leaderboard_is_the_public_one_among_its_members(club, owner):
    ada, ben = enrolled(club, "Ada", "Speedy"), registered("Ben")
    clubs.join_club(club.code, ben)
    solve(create_guest("Stranger"), 1_000)
    solve(ada, 2_000, DETOUR)
    solve(ben, 9_000)
    solve(club.owner, 8_000)

    def ranking(query=""):
        board = owner.read(f"clubs/{club.code}/leaderboards/classic-3{query}")
        names = [each["player"]["name"] for each in board["entries"]]
        return names, board["me"] and board["me"]["rank"], board["total"]

    assert ranking() == (["Teacher", "Ben", "Ada"], 1, 3)
    assert ranking("?order=time&period=day") == (["Ada", "Teacher", "Ben"], 2, 3)
    assert ranking("?registered=1") == (["Ben"], None, 1)
    assert ranking("?page=2") == ([], 1, 3)
    assert owner.refusal("GET", f"clubs/{club.code}/leaderboards/x") == (404, "unknown_mode")
    public = owner.read("leaderboards/classic-3")
    assert owner.read(f"clubs/{club.code}/leaderboards/daily").keys() == public.keys()


def test_a_player_is_given_their_place_in_their_clubs(club, owner):
    solve(rival := enrolled(club, "Ada"), 2_000)
    best = solve(club.owner, 3_000)
    [listed] = owner.read("me/clubs?mode=classic-3")["clubs"]
    assert listed["place"] == {"rank": 2, "total": 2, "attempt": best.pk}
    fastest = solve(club.owner, 1_000, DETOUR)
    [listed] = owner.read("me/clubs?mode=classic-3&order=time")["clubs"]
    assert listed["place"] == {"rank": 1, "total": 2, "attempt": fastest.pk}
    assert owner.read("me/clubs?mode=classic-4")["clubs"][0]["place"] is None
    assert Caller().read("me/clubs") == {"clubs": []}
    for player, time_ms in (rival, 9_000), (club.owner, 8_000):
        finish(begin_daily(player), player, time_ms)
    assert "1st of 2 in <bdi>Class 7b" in owner.get("/daily").text


def test_a_name_that_the_owner_sets_stays_until_they_clear_it(club, owner):
    rude = enrolled(club, "Rude", "Speedy")
    pupil, own, theirs = (
        Caller(rude),
        f"clubs/{club.code}/me",
        f"clubs/{club.code}/members/{rude.id}",
    )
    owner.api("PATCH", theirs, {"name": "Tom"})
    assert pupil.refusal("PUT", own, {"name": "Rude"}) == (403, "name_imposed")
    pupil.api("DELETE", own)
    assert (owner.members(club), pupil.refusal("GET", f"clubs/{club.code}")[0]) == (
        ["Teacher"],
        403,
    )
    assert "Let back" not in owner.get(f"/c/{club.code}?all=members").text
    assert pupil.api("PUT", own, {"name": "Ruder"}).json()["player"]["name"] == "Tom"
    owner.api("PATCH", theirs, {"name": ""})
    assert owner.members(club) == ["Teacher", "Speedy"]
    assert pupil.api("PUT", own, {"name": "Thomas"}).status_code == 200


def test_someone_who_is_removed_stays_out_until_they_are_let_back(club, owner):
    tom = enrolled(club, "Tom")
    owner.api("DELETE", f"clubs/{club.code}/members/{tom.id}")
    assert Caller(tom).refusal("PUT", f"clubs/{club.code}/me") == (403, "removed")
    assert "removed you" in Caller(tom).get(f"/c/{club.code}").text
    assert owner.members(club) == ["Teacher"]
    owner.api("PUT", f"clubs/{club.code}/members/{tom.id}")
    assert Caller(tom).members(club) == ["Teacher", "Tom"]


def test_a_closed_club_keeps_its_members_and_takes_no_more(club, owner):
    tom, own = Caller(enrolled(club, "Tom")), f"clubs/{club.code}/me"
    owner.api("PATCH", f"clubs/{club.code}", {"closed": True, "name": "Class 8b"})
    assert Caller().refusal("PUT", own) == (403, "closed")
    assert models.Player.objects.count() == 2
    assert tom.api("PUT", own, {"name": "Thomas"}).status_code == 200
    owner.api("PATCH", f"clubs/{club.code}", {"closed": False})
    assert Caller().api("PUT", own).status_code == 200
    assert tom.read(f"clubs/{club.code}")["name"] == "Class 8b"


def test_a_replaced_link_leads_only_members_to_the_club(club, owner):
    tom = Caller(enrolled(club, "Tom"))
    code = owner.api("POST", f"clubs/{club.code}/link").json()["code"]
    assert Caller().refusal("PUT", f"clubs/{club.code}/me") == (404, "no_such_club")
    for rest in "?to=room", "/challenges/1":
        assert "may have been replaced" in Caller(create_guest()).get(f"/c/{club.code}{rest}").text
        assert tom.get(f"/c/{club.code}{rest}").url == f"/c/{code}{rest}"


def test_an_owner_must_hand_the_club_over_to_leave_and_its_room_goes_with_it(club, owner):
    heir, path = enrolled(club, "Heir"), f"clubs/{club.code}"
    assert owner.refusal("DELETE", f"{path}/me") == (403, "owner_stays")
    assert owner.refusal("DELETE", f"{path}/members/{club.owner_id}") == (403, "owner_stays")
    for nobody in create_guest().id, "\0", "":
        change = {"name": "Half done", "owner": nobody}
        assert owner.refusal("PATCH", path, change) == (404, "no_such_member")
    owner.api("PATCH", path, {"owner": heir.id})
    assert owner.refusal("DELETE", path) == (403, "not_owner")
    assert owner.api("DELETE", f"{path}/me").status_code == 204
    after = Caller(heir).read(path)
    assert (after["name"], after["owner"], len(after["members"])) == ("Class 7b", heir.id, 1)
    assert models.Room.objects.get(code=after["room"]).host == heir


def test_deleting_a_club_leaves_its_members_their_runs(club, owner):
    solve(tom := enrolled(club, "Tom"))
    assert owner.api("DELETE", f"clubs/{club.code}").status_code == 204
    assert not models.Membership.objects.exists()
    assert not models.Room.objects.filter(solo=False).exists()
    assert Caller(tom).read("leaderboards/classic-3")["me"]["rank"] == 1


def test_the_limits_on_members_and_on_clubs(club, owner, monkeypatch):
    assert (clubs.MAX_MEMBERS >= 2_000, clubs.MAX_CLUBS_EACH >= 50) == (True, True)
    monkeypatch.setattr(clubs, "MAX_MEMBERS", 2)
    monkeypatch.setattr(clubs, "MAX_CLUBS_EACH", 1)
    tom, other = Caller(enrolled(club, "Tom")), club_of(create_guest())
    assert Caller().refusal("PUT", f"clubs/{club.code}/me") == (403, "club_full")
    assert tom.api("PUT", f"clubs/{club.code}/me", {"name": "Thomas"}).status_code == 200
    assert tom.refusal("PUT", f"clubs/{other.code}/me") == (403, "too_many_clubs")
    assert tom.refusal("POST", "clubs", {"name": "Mine"}) == (403, "too_many_clubs")
    assert models.Club.objects.count() == 2


def test_a_host_makes_the_rooms_players_a_club_once():
    ada, ben = create_guest("Ada"), create_guest("Ben")
    body = {"name": "Friday", "room": (room := begin_race(ada, ben))}
    assert Caller(ben).refusal("POST", "clubs", body) == (403, "not_host")
    code = Caller(ada).api("POST", "clubs", body).json()["code"]
    assert Caller(ada).refusal("POST", "clubs", body) == (403, "has_club")
    for code_of_none in "BBBBB", begin_solo(ada)[0]:
        refused = Caller(ada).refusal("POST", "clubs", {**body, "room": code_of_none})
        assert refused == (404, "no_such_room")
    [listed] = Caller(ben).read("me/clubs")["clubs"]
    assert (listed["code"], listed["founded_in"]) == (code, room)
    assert sorted(Caller(ben).members(models.Club.objects.get())) == ["Ada", "Ben"]


def test_a_large_club_is_paged_and_searched(club, owner):
    for number in range(30):
        solve(enrolled(club, f"Pupil {number:02}"), 2_000 + number)
    solve(club.owner, 9_000)

    def shown(query):
        page = owner.get(f"/c/{club.code}?mode=classic-3&{query}")
        lines = page.context["members" if "members" in query else "board"]["lines"]
        return [line.fellow.name.removeprefix("Pupil ") for line in lines]

    assert shown("") == ["00", "01", "02", "03", "04", "Teacher"]
    assert shown("all=board&page=2") == ["25", "26", "27", "28", "29", "Teacher"]
    assert shown("all=members&name=+ＰUPIL+1")[::9] == ["10", "19"]
    for query in "all=../base", "all=board&page=0", "mode=x":
        assert owner.get(f"/c/{club.code}?{query}").status_code == 404

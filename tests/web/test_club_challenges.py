import csv
import io

import pytest

from game import clock
from game.clock import DAY_MS
from game.store import challenges
from game.store.moderation import set_hidden
from game.store.players import create_guest
from game.store.solo import take_hint
from tests.support.clubs import Caller, challenge_in, club_of, enrolled
from tests.support.runs import begin_race, begin_solo, finish, solve
from tests.support.towers import DETOUR

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(time_machine):
    time_machine.move_to("2026-03-14 12:00 +0000", tick=False)
    return club_of(create_guest("Teacher"))


@pytest.fixture
def owner(club):
    return Caller(club.owner)


def test_each_members_best_ranked_run_in_the_time_counts(club, owner, time_machine):
    names = ["Ada", "Ben", "Early", "Hidden", "Hinted", "Late", "Other mode"]
    ada, ben, early, hidden, hinted, late, other = (enrolled(club, name) for name in names)
    solve(early)
    solve(ada, 1_000)
    time_machine.shift(1)
    body = {"mode": "classic-3", "ends_at": clock.now_ms() + DAY_MS}
    made = owner.api("POST", f"clubs/{club.code}/challenges", body)

    solve(ada, 2_000, DETOUR)
    best = solve(ada, 9_000)
    solve(ada, 9_500)
    finish(begin_race(ben, create_guest()), ben, 8_000)
    set_hidden([solve(hidden).pk], True)
    code, attempt = begin_solo(hinted)
    take_hint(code, hinted.id, attempt)
    finish(code, hinted)
    solve(other, mode="classic-4")
    solve(create_guest("Stranger"))
    time_machine.shift(DAY_MS / 1000 + 1)
    solve(late)

    found = Caller(ben).read(f"clubs/{club.code}/challenges/{made.json()['id']}")
    entries = [(each["rank"], each["player"]["name"], each["time_ms"]) for each in found["entries"]]
    assert (made.status_code, entries) == (201, [(1, "Ben", 8_000), (2, "Ada", 9_000)])
    assert found["entries"][1]["attempt"] == best.pk
    assert [each["name"] for each in found["missing"]] == [*names[2:], "Teacher"]
    assert owner.read(f"clubs/{club.code}/challenges")["challenges"][0]["done"] == 2


def test_open_challenges_come_first_and_the_soonest_first_of_those(club, owner, time_machine):
    ids = {days: challenge_in(club, lasting_ms=days * DAY_MS).id for days in (1, 9, 2, 5)}
    time_machine.shift(3 * DAY_MS / 1000)
    listed = owner.read(f"clubs/{club.code}/challenges")["challenges"]
    assert [each["id"] for each in listed] == [ids[days] for days in (5, 9, 2, 1)]
    [own] = owner.read("me/clubs")["clubs"]
    assert [each["id"] for each in own["challenges"]] == [ids[5], ids[9]]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"ends_at": 1_800_000_000}, "bad_deadline"),
        ({"ends_at": 10**30}, "bad_deadline"),
        ({"ends_at": "Friday"}, "invalid"),
        ({"mode": "daily"}, "unknown_mode"),
    ],
)
def test_a_bad_challenge_is_refused(club, owner, change, code):
    body = {"mode": "classic-3", "ends_at": clock.now_ms() + DAY_MS, **change}
    assert owner.refusal("POST", f"clubs/{club.code}/challenges", body) == (422, code)


def test_deleting_a_challenge_makes_room_for_another(club, owner, monkeypatch):
    monkeypatch.setattr(challenges, "MAX_CHALLENGES", 1)
    first, path = challenge_in(club), f"clubs/{club.code}/challenges"
    body = {"mode": "classic-3", "ends_at": clock.now_ms() + DAY_MS}
    assert owner.refusal("POST", path, body) == (403, "too_many_challenges")
    owner.api("DELETE", f"{path}/{first.id}")
    assert owner.api("POST", path, body).status_code == 201


def test_another_clubs_challenge_is_not_reached_through_ones_own(club, owner):
    for key in challenge_in(club_of(create_guest())).id, 10**30:
        for method, rest in ("GET", ""), ("GET", "/csv"), ("DELETE", ""):
            path = f"clubs/{club.code}/challenges/{key}{rest}"
            assert owner.refusal(method, path) == (404, "no_such_challenge")


def test_the_csv_has_a_row_for_each_member_and_names_stay_text(club, owner):
    challenge = challenge_in(club)
    names = ["=SUM(A1:A9)", "007", 'Émile, "Sam"; Jr', "Zoë", "Zoë", "ليلى", "王小明"]
    pupils = [enrolled(club, name) for name in names]
    run = solve(pupils[-1], 4_250, DETOUR)
    answer = owner.api("GET", f"clubs/{club.code}/challenges/{challenge.id}/csv")

    assert answer.content.startswith(b"\xef\xbb\xbf")
    assert f"class-7b-classic-3-{challenge.id}.csv" in answer["Content-Disposition"]
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    expected = ["'007", "'=SUM(A1:A9)", 'Émile, "Sam"; Jr', "Teacher", *names[3:]]
    assert [row["name"] for row in rows] == expected
    assert [row["tag"] for row in rows if row["tag"]] == [f"#{each.id[:4]}" for each in pupils[3:5]]
    assert (rows[0]["status"], rows[0]["moves"], rows[0]["seconds"]) == ("missing", "", "")
    assert rows[-1] == {
        **{"name": "王小明", "tag": "", "status": "done", "rank": "1", "moves": str(len(DETOUR))},
        **{"optimal": "7", "seconds": "4.25", "finished_utc": "2026-03-14 12:00:00"},
        "review": f"http://testserver/runs/{run.pk}",
    }

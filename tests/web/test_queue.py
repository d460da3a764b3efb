"""The operator's queue of reports and the log, used through their buttons."""

import html
import re

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from game import models
from game.store.players import create_guest, rename_player
from game.store.reports import report_name, report_run
from tests.store.test_acts import fresh, queue
from tests.support.runs import begin_daily, finish, solve
from tests.web.test_admin import names_on_board
from tests.web.test_reports import ghost_of

pytestmark = pytest.mark.django_db

QUEUE, LOG = "/admin/game/report/", "/admin/game/act/"
BUTTON = re.compile(r'formaction="([^"]+)" name="press" value="(\w+)">([^<]+)<')


def buttons(client, page):
    return BUTTON.findall(client.get(page).text)


def press(client, page, label):
    """The first with that label. Returns the page that follows."""
    address, value = next(each[:2] for each in buttons(client, page) if each[2] == label)
    return client.post(html.unescape(address), {"press": value}, follow=True).text


def staff(*permissions):
    user = models.User.objects.create_user(f"staff {permissions}", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    (client := Client()).force_login(user)
    return client


@pytest.fixture
def run():
    """Reported twice, and its player's name once, before that."""
    result = solve(create_guest("Rude"))
    report_name(create_guest(), result.player_id)
    for _ in "12":
        report_run(create_guest(), result.pk)
    return result


def test_the_queue_has_a_line_for_each_target_the_most_reported_first(admin_client, run):
    text = admin_client.get(QUEUE).text
    assert re.findall(r'field-reporters">(\d+)', text) == ["2", "1"]
    assert text.index(f'href="/runs/{run.pk}"') < text.index("The name “<bdi>Rude</bdi>”")


@pytest.mark.parametrize(
    ("label", "board", "lines"),
    [
        ("Hide the run", [], 1),
        ("Hide all their runs", [], 1),
        ("Reset the name", None, 1),
        ("Bar the player", [], 2),
        ("Dismiss", ["Rude"], 1),
    ],
)
def test_each_button_acts_is_logged_and_can_be_undone(admin_client, run, label, board, lines):
    before = queue()
    assert "You can undo it" in press(admin_client, QUEUE, label)
    act = models.Act.objects.get()
    assert names_on_board(admin_client) == ([act.new_name] if board is None else board)
    assert (len(queue()), act.operator.username) == (lines, "admin")
    assert f"Undid entry {act.id}" in press(admin_client, LOG, "Undo")
    assert (names_on_board(admin_client), queue()) == (["Rude"], before)
    assert buttons(admin_client, LOG) == []


def test_a_button_pressed_twice_acts_once(admin_client, run):
    for page, value, answer in (QUEUE, "rename", "dealt with"), (LOG, "undo", "undone already"):
        address = next(each[0] for each in buttons(admin_client, page) if each[1] == value)
        admin_client.post(address, {"press": value})
        assert answer in admin_client.post(address, {"press": value}, follow=True).text
    assert models.Act.objects.count() == 2


def test_a_name_that_has_changed_since_its_report_is_not_reset(admin_client, run):
    address = next(each[0] for each in buttons(admin_client, QUEUE) if each[1] == "rename")
    rename_player(run.player, "Polite")
    assert "changed since" in admin_client.post(address, {"press": "rename"}, follow=True).text
    assert fresh(run.player).name == "Polite"


def test_acts_on_the_players_and_results_pages_are_logged_too(admin_client, run):
    player = run.player_id
    admin_client.post(f"/admin/game/player/{player}/change/", {"name": "Polite", "barred": "on"})
    for page, action, key in [
        *(("player", action, player) for action in ("unbar", "bar", "reset_name", "hide_runs")),
        *(("result", action, run.pk) for action in ("show", "hide")),
    ]:
        admin_client.post(f"/admin/game/{page}/", {"action": action, "_selected_action": [key]})
    admin_client.post(f"/admin/game/result/{run.pk}/change/", {})
    kinds = " ".join(models.Act.objects.order_by("id").values_list("kind", flat=True))
    assert (kinds, queue()) == ("rename bar unbar bar rename hide show hide show", [])
    assert "Renamed from “Rude” to “Polite”" in admin_client.get(LOG).text


def test_a_players_page_leads_to_their_runs_reports_and_log(admin_client, run):
    press(admin_client, QUEUE, "Bar the player")
    text = admin_client.get(f"/admin/game/player/{run.player_id}/change/").text
    links = re.findall(r'href="([^"]+player__id__exact[^"]+)"', text)
    assert [admin_client.get(link).context["cl"].result_count for link in links] == [1, 2, 1]


def test_players_lists_people_and_no_ghost_or_computer(admin_client, run):
    ghost = ghost_of(run)
    listed = admin_client.get("/admin/game/player/").context["cl"].result_list
    assert {each.kind for each in listed} == {"guest"}
    admin_client.post(f"/admin/game/player/{ghost.id}/change/", {"name": "Wrong one"})
    assert fresh(ghost).name == "Rude"


def test_staff_can_do_only_what_their_permissions_allow(admin_client, run):
    hider = staff("view_report", "view_act", "change_result")
    assert {each[1] for each in buttons(hider, QUEUE)} == {"hide", "hide_all"}
    refused = [each for each in buttons(admin_client, QUEUE) if not each[1].startswith("hide")]
    press(admin_client, QUEUE, "Bar the player")
    assert buttons(hider, LOG) == []
    for address, value, _ in refused + buttons(admin_client, LOG):
        assert hider.post(address, {"press": value}).status_code == 403
    address = buttons(hider, QUEUE)[0][0]
    assert staff("change_result").post(address, {"press": "hide"}).status_code == 403
    assert hider.get(address).status_code == 405
    selection = {"action": "hide_runs", "_selected_action": [run.player_id]}
    staff("change_player").post("/admin/game/player/", selection)
    assert models.Act.objects.count() == 1


def test_todays_daily_replay_opens_to_those_who_judge_it():
    player = create_guest()
    page = f"/runs/{finish(begin_daily(player), player).pk}"
    readers = staff("view_report"), staff("view_user"), Client()
    assert [each.get(page).status_code for each in readers] == [200, 403, 403]

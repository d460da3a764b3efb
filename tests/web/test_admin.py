import pytest
from django.apps import apps
from django.test import Client

from game import models
from game.store.players import create_guest
from game.store.reports import report_name
from tests.support.client import NEW_PASSWORD, PASSWORD
from tests.support.runs import act_as, begin_race, registered, solve
from tests.web.test_accounts import me, rename, sign_in


def names_on_board(client):
    entries = client.get("/api/v1/leaderboards/classic-3").json()["entries"]
    return [entry["player"]["name"] for entry in entries]


def test_the_operator_hides_and_shows_a_result(admin_client):
    result = solve(create_guest("Ada"))
    selection = {"action": "hide", "_selected_action": [result.pk]}
    admin_client.post("/admin/game/result/?hidden__exact=0", selection)
    assert names_on_board(admin_client) == []
    assert "Ada" in admin_client.get("/admin/game/result/?q=Ada").text
    admin_client.post(f"/admin/game/result/{result.pk}/change/", {})
    assert names_on_board(admin_client) == ["Ada"]


def test_the_operator_renames_a_player_under_the_usual_rules(admin_client):
    player = solve(create_guest("Rude")).player
    address = f"/admin/game/player/{player.pk}/change/"
    assert "visible letter" in admin_client.post(address, {"name": "\u200b"}).text
    admin_client.post(address, {"name": "Polite"})
    assert names_on_board(admin_client) == ["Polite"]


def impose(admin_client, player, name):
    admin_client.post(f"/admin/game/player/{player.pk}/change/", {"name": name})


def test_a_renamed_player_gets_in_with_their_old_name_and_is_told(admin_client):
    player = registered("Rude")
    for name in "Less rude", "Polite":
        impose(admin_client, player, name)
    for name, told in ("Rude", True), ("Less rude", True), ("Polite", False):
        page = sign_in(client := Client(), name, follow=True).text
        assert (me(client)["id"], "set your name to Polite" in page) == (player.id, told)


def test_a_renamed_guest_is_told_once(admin_client, client):
    act_as(client, guest := create_guest("Rude"))
    impose(admin_client, guest, "Polite")
    assert ["your name to Polite" in client.get("/learn").text for _ in "12"] == [True, False]


def test_the_users_page_cannot_part_an_account_from_its_name(admin_client):
    address = f"/admin/game/user/{registered('Bob').user_id}/change/"
    assert "Bob (<a" in admin_client.get(address).text
    joined = {"date_joined_0": "2026-01-01", "date_joined_1": "12:00"}
    admin_client.post(
        address, {"username": "robert", "is_active": "on", "is_staff": "on", **joined}
    )
    assert models.User.objects.get(username="bob").is_staff


def test_the_users_page_makes_an_account_with_its_player_under_the_usual_rules(admin_client):
    def add(name):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return admin_client.post("/admin/game/user/add/", fields)

    add("Bob Lee")
    assert "looks too much like Bob Lee" in add("B0b Lee").text
    sign_in(client := Client(), "bob lee")
    assert me(client)["name"] == "Bob Lee"


def test_the_users_page_deletes_an_account_whole_once_its_rated_race_is_over(admin_client):
    ada, ben, cy = map(registered, ["Ada", "Ben", "Cy"])
    solve(cy)
    begin_race(ada, ben)
    pages = [f"/admin/game/user/{each.user_id}/delete/" for each in (ada, cy)]
    assert "every run" in admin_client.get(pages[0]).text
    answers = [admin_client.post(page, {"post": "yes"}, follow=True).text for page in pages]
    assert ["not over yet" in answer for answer in answers] == [True, False]
    assert (set(models.Player.objects.all()), names_on_board(admin_client)) == ({ada, ben}, [])


def test_a_password_that_the_operator_sets_ends_a_lockout(admin_client, client):
    ada = registered("Ada")
    for _ in range(8):
        sign_in(client, "Ada", "guess")
    password = NEW_PASSWORD["new_password1"]
    fields = {"password1": password, "password2": password}
    admin_client.post(f"/admin/game/user/{ada.user_id}/password/", fields)
    assert sign_in(client, "Ada", password).status_code == 302


def test_a_deleted_accounts_names_are_in_no_table(admin_client, client):
    act_as(client, guest := create_guest())
    impose(admin_client, guest, "Zebedee as a guest")
    report_name(create_guest(), guest.id)
    player = registered("Zebedee I")
    sign_in(client, "Zebedee I")
    sign_in(Client(), "Zebedee I", "guess")
    rename(client, "Zebedee II")
    impose(admin_client, player, "Zebedee III")
    admin_client.post(f"/admin/game/result/{solve(player).pk}/change/", {"hidden": "on"})
    report_name(create_guest(), player.id)
    fields = {"password1": PASSWORD, "password2": PASSWORD}
    admin_client.post(f"/admin/game/user/{player.user_id}/password/", fields)
    sign_in(client := Client(), "Zebedee III")
    for name in "Zebedee II", "Zebedee III":
        sign_in(Client(), name, "guess")

    def holders():
        rows = {each.__name__: str(list(each.objects.values())) for each in apps.get_models()}
        return {table for table, text in rows.items() if "zebedee" in text.lower()}

    assert holders() == {
        "Player",
        "User",
        "FormerName",
        "AccessAttempt",
        "LogEntry",
        "Act",
        "Report",
    }
    client.post("/account/delete", {"password": PASSWORD})
    assert holders() == set()


@pytest.mark.parametrize("username", ["Root", "a.very.long.address@example.org"])
def test_an_operator_who_signs_in_as_a_guest_keeps_their_runs_under_one_name(client, db, username):
    user = models.User.objects.create_superuser(username, password=PASSWORD)
    act_as(client, guest := solve(create_guest("Bob")).player)
    solve(registered("Bob"), 9_000)
    client.post("/admin/login/", {"username": username, "password": PASSWORD})
    user.refresh_from_db()
    assert me(client)["id"] == guest.id
    assert [name.lower() for name in names_on_board(client)] == [user.username, "bob"]
    assert sign_in(Client(), username).status_code == 302


def test_a_guest_on_a_suspended_accounts_browser_keeps_their_runs_on_signing_in(client, admin_user):
    act_as(client, registered("Ada"))
    models.User.objects.filter(username="ada").update(is_active=False)
    guest_id = rename(client, "Sam").json()["player"]["id"]
    client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert admin_user.player.id == guest_id


@pytest.mark.parametrize(("typed", "name"), [(None, "admin"), ("Admin", "Admin"), ("Al", "Al")])
def test_an_operators_first_player_has_their_accounts_name(admin_client, typed, name):
    assert rename(admin_client, typed).json()["player"]["name"] == name
    assert models.User.objects.get().username == name.lower()


def test_a_guest_is_sent_to_sign_in(client, db):
    assert client.get("/admin/game/result/").url.startswith("/admin/login/")


@pytest.mark.parametrize("path", ["result/?mode=%00", "player/%00/change/"])
def test_a_nul_in_the_address_is_not_found(admin_client, path):
    assert admin_client.get(f"/admin/game/{path}").status_code == 404

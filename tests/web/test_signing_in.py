"""Getting in and out when something has changed meanwhile."""

import re
import socketserver
import threading

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from game import models
from game.store.players import create_guest, set_name
from tests.support.client import NEW_PASSWORD, PASSWORD
from tests.support.runs import act_as, registered, solve
from tests.web.test_accounts import me, sign_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def _mail(settings):
    settings.HANOI_SENDS_MAIL, settings.HANOI_PUBLIC_URL = True, "https://hanoi.example.org"


@pytest.mark.usefixtures("_mail")
def test_a_locked_out_player_who_resets_their_password_is_signed_in(client, mailoutbox):
    ada = registered("Ada")
    for _ in range(8):
        sign_in(client, "Ada", "guess")
        sign_in(client, "Ada", "guess", REMOTE_ADDR="192.0.2.1")
    act_as(client, solve(create_guest()).player)
    client.post("/reset", {"email": "ada@example.org"})
    form = client.get(re.search(r"/reset/\S+", mailoutbox[0].body)[0], follow=True)
    assert "will join the account" in form.text
    client.post(form.request["PATH_INFO"], NEW_PASSWORD)
    assert (me(client)["id"], ada.results.count()) == (ada.id, 1)
    assert sign_in(Client(), "Ada", "four short pegs", REMOTE_ADDR="192.0.2.1").status_code == 302


class RefusingMailServer(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"554 No mail today\r\n")


@pytest.mark.usefixtures("_mail")
def test_a_refused_reset_message_is_logged_and_not_promised(client, settings, caplog):
    registered("Ada")
    with socketserver.TCPServer(("127.0.0.1", 0), RefusingMailServer) as smtp:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = smtp.server_address
        threading.Thread(target=smtp.handle_request, daemon=True).start()
        page = client.post("/reset", {"email": "ada@example.org"}).text
    assert re.search("was not sent: .*554.*No mail today.*Check EMAIL_URL", caplog.text)
    assert "Traceback" not in caplog.text
    assert "has tried to mail" in page
    assert page == client.post("/reset", {"email": "nobody@example.org"}).text


def test_a_suspended_player_is_told_so_and_no_reset_link_lets_them_in(client, capsys):
    registered("Ada")
    call_command("reset_password", "Ada")
    models.User.objects.update(is_active=False)
    assert "used already" in client.get(capsys.readouterr().out.strip(), follow=True).text
    assert "suspended" in sign_in(client, "Ada").text
    assert "suspended" not in sign_in(client, "Ada", "guess").text
    with pytest.raises(CommandError, match="suspended"):
        call_command("reset_password", "Ada")


def test_a_name_that_the_operator_took_away_serves_its_old_and_its_new_owner(client):
    set_name(first := registered("Ada"), "Impostor", imposed=True)
    with pytest.raises(CommandError, match="is now impostor"):
        call_command("reset_password", "Ada")
    client.post("/register", {"name": "Ada", "password": "four short pegs"})
    sign_in(real := Client(), "Ada", "four short pegs")
    sign_in(impostor := Client(), "Ada")
    assert (me(real)["name"], me(impostor)["id"]) == ("Ada", first.id)
    assert sign_in(Client(), "Ada", "guess").status_code == 200
    first.user.is_active = False
    first.user.save(update_fields=["is_active"])
    assert sign_in(Client(), "Ada").status_code == 200


def test_signing_out_from_a_stale_page():
    act_as(client := Client(enforce_csrf_checks=True), registered("Ada"))
    stale = {"csrfmiddlewaretoken": "x" * 64}
    for _ in range(2):
        page = client.post("/sign-out", stale, HTTP_ORIGIN="http://testserver", follow=True)
        assert ("You are signed out" in page.text, me(client)) == (True, None)
    act_as(client := Client(enforce_csrf_checks=True), guest := create_guest())
    client.post("/sign-out", stale)
    assert me(client)["id"] == guest.id


def test_a_link_or_another_sites_form_only_offers_to_sign_out(client):
    act_as(client, registered("Ada"))
    for page in client.get("/sign-out"), client.post("/sign-out", HTTP_ORIGIN="http://example.org"):
        assert "Sign out</button>" in page.text
    assert me(client)


@pytest.mark.parametrize("page", ["delete", "data", "email", "password"])
def test_an_account_page_asks_a_stranger_to_sign_in(client, page):
    assert client.get(f"/account/{page}").url == f"/sign-in?next=/account/{page}"


def test_an_operator_who_has_never_played_has_nothing_to_delete(admin_client):
    assert admin_client.get("/account/delete").url == "/account"


def test_a_stale_deletion_form_does_not_delete_whoever_is_here_now(client):
    act_as(client, registered("Ada"))
    shown_for = re.search(r'name="player" value="(\w+)"', client.get("/account/delete").text)[1]
    act_as(client := Client(), guest := create_guest())
    page = client.post("/account/delete", {"player": shown_for, "password": PASSWORD}, follow=True)
    assert ("Nothing was deleted" in page.text, me(client)["id"]) == (True, guest.id)


def test_every_merged_guests_profile_leads_to_the_account_while_it_lasts(client):
    ada, guests = registered("Ada"), [create_guest(), create_guest()]
    for guest in guests:
        act_as(client := Client(), guest)
        sign_in(client, "Ada")
    for guest in guests:
        assert client.get(f"/players/{guest.id}?mode=m").url == f"/players/{ada.id}?mode=m"
    client.post("/account/delete", {"password": PASSWORD})
    assert client.get(f"/players/{guests[0].id}").status_code == 404


def test_a_names_former_owner_cannot_lift_the_lockout_of_its_new_one():
    set_name(impostor := registered("Ada"), "Impostor", imposed=True)
    registered("Ada")
    for _ in range(7):
        sign_in(Client(), "Ada", "guess")
    set_name(impostor, "Another")
    assert sign_in(Client(), "Ada", "guess").status_code == 429

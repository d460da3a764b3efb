import pytest

from game.store.players import create_guest
from tests.support.runs import solve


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


def test_a_guest_is_sent_to_sign_in(client, db):
    assert client.get("/admin/game/result/").url.startswith("/admin/login/")


@pytest.mark.parametrize("path", ["result/?mode=%00", "player/%00/change/"])
def test_a_nul_in_the_address_is_not_found(admin_client, path):
    assert admin_client.get(f"/admin/game/{path}").status_code == 404

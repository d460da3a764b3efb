"""Clubs made through the store, and callers of their API."""

from django.test import Client

from game import clock, models
from game.engine.modes import MODES
from game.store.challenges import set_challenge
from game.store.clubs import find_club, found_club, join_club
from game.store.players import create_guest
from tests.support.runs import act_as


def club_of(owner, *members, name="Class 7b"):
    club = find_club(found_club(owner, name))
    for each in members:
        join_club(club.code, each)
    return club


def enrolled(club, name_in_club, public_name=None):
    player = create_guest(public_name)
    join_club(club.code, player, name_in_club)
    return player


def challenge_in(club, mode="classic-3", lasting_ms=clock.DAY_MS):
    return set_challenge(club, MODES[mode], clock.now_ms() + lasting_ms)


class Caller(Client):
    def __init__(self, player=None):
        super().__init__()
        if player:
            act_as(self, models.Player.objects.get(id=player.id))

    def api(self, method, path, body=None):
        send = getattr(self, method.lower())
        if method == "GET":
            return send(f"/api/v1/{path}")
        return send(f"/api/v1/{path}", body or {}, content_type="application/json")

    def refusal(self, method, path, body=None):
        answer = self.api(method, path, body)
        return answer.status_code, answer.json()["code"]

    def read(self, path):
        answer = self.api("GET", path)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def members(self, club):
        return [each["name"] for each in self.read(f"clubs/{club.code}")["members"]]

import secrets
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models

from game.names import MAX_NAME_LENGTH, name_key
from game.racing.attempt import PlayerKind


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=name_key(username or ""))


class User(AbstractUser):
    """Someone who can sign in. Their username is their player's name, as `name_key` folds it."""

    # Folding can spell one character out as eighteen.
    username = models.CharField(max_length=18 * MAX_NAME_LENGTH, unique=True)
    objects: ClassVar[UserManager] = UserManager()

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return name_key(username)


def new_player_id() -> str:
    return secrets.token_hex(8)


class Player(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_player_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL
    )
    # Refreshed at most once a day.
    seen_at = models.BigIntegerField(db_index=True)
    # "computer" or "ghost"; empty for a person.
    opponent_kind = models.CharField(max_length=8, blank=True)
    # Whose run a ghost plays, and whose name it bears.
    ghost_of = models.ForeignKey(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="ghosts"
    )

    def __str__(self) -> str:
        return self.name

    @property
    def kind(self) -> PlayerKind:
        return player_kind(self.opponent_kind, self.user_id)


def player_kind(opponent_kind: str, user_id: int | None) -> PlayerKind:
    if opponent_kind:
        return PlayerKind(opponent_kind)
    return PlayerKind.REGISTERED if user_id else PlayerKind.GUEST

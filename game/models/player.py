import secrets

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models

from game.names import MAX_NAME_LENGTH


class User(AbstractUser):
    """Someone who can sign in. The project's own, because Django cannot swap it in later."""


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

    def __str__(self) -> str:
        return self.name

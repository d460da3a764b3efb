"""Signing in under a name that the operator has taken away."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from game import models
from game.names import name_key


class FormerNameBackend(ModelBackend):
    """It comes last, because someone else may have the name by now."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> models.User | None:
        for user in models.User.objects.filter(former_names__key=name_key(username or "")):
            if self.user_can_authenticate(user) and user.check_password(password or ""):
                models.Player.objects.filter(user=user).update(unaware_of_name=True)
                return user
        return None

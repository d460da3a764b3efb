from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.management import BaseCommand, CommandError
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from game import models
from game.names import name_key


class Command(BaseCommand):
    help = "Print a link with which a registered player can choose a new password, once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+", help="the player's name")

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        user = _account_called(" ".join(name))
        user.forget_failed_sign_ins()
        uid = urlsafe_base64_encode(str(user.pk).encode())
        path = reverse("reset", args=[uid, default_token_generator.make_token(user)])
        if not settings.HANOI_PUBLIC_URL:
            self.stderr.write("Put your site's address in front of this path:")
        self.stdout.write(settings.HANOI_PUBLIC_URL + path)


def _account_called(name: str) -> models.User:
    user = models.User.objects.filter(username=name_key(name)).first()
    if not user:
        renamed = models.User.objects.filter(former_names__key=name_key(name))
        hints = "".join(f" One who was is now {each.username}." for each in renamed)
        raise CommandError(f"No registered player is called {name}.{hints}")
    if not user.is_active:
        raise CommandError(f"{name} is suspended. Make them active on the admin's Users page.")
    return user

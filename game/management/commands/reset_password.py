from argparse import ArgumentParser
from typing import Any

from axes.utils import reset as forget_failed_sign_ins
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.management import BaseCommand, CommandError
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from game import models


class Command(BaseCommand):
    help = "Print a link with which a registered player can choose a new password, once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+", help="the player's name")

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        try:
            user = models.User.objects.get_by_natural_key(" ".join(name))
        except models.User.DoesNotExist:
            raise CommandError(f"No registered player is called {' '.join(name)}.") from None
        forget_failed_sign_ins(username=user.username)
        uid = urlsafe_base64_encode(str(user.pk).encode())
        path = reverse("reset", args=[uid, default_token_generator.make_token(user)])
        if not settings.HANOI_PUBLIC_URL:
            self.stderr.write("Put your site's address in front of this path:")
        self.stdout.write(settings.HANOI_PUBLIC_URL + path)

"""The account pages' forms."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from game import models
from game.names import MAX_NAME_LENGTH, BadNameError, name_key
from game.store.players import available_name

EMAIL_HELP = "Optional. Used only to reset a forgotten password."
LONGEST_STORED = 255


def _password_field(autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete}, render_value=True)
    return forms.CharField(strip=False, widget=widget, **options)


class RegisterForm(forms.Form):
    name = forms.CharField(
        widget=forms.TextInput({"autocomplete": "username", "dir": "auto"}),
        help_text=f"Up to {MAX_NAME_LENGTH} characters. Others see it, and you sign in with it.",
    )
    password = _password_field(
        "new-password", validators=[validate_password], help_text="At least 8 characters."
    )
    email = forms.EmailField(required=False, max_length=254, help_text=EMAIL_HELP)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.HANOI_SENDS_MAIL:
            del self.fields["email"]

    def clean_name(self) -> str:
        try:
            return available_name(self.cleaned_data["name"])
        except BadNameError as error:
            raise forms.ValidationError(str(error)) from error


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password don't match an account.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"


class ConfirmedForm(forms.Form):
    """Asks a registered player for their password, in case the browser was left signed in."""

    password = _password_field("current-password", label="Your password")

    def __init__(self, user: models.User | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if not user:
            del self.fields["password"]

    def clean_password(self) -> None:
        assert self.user
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(ConfirmedForm):
    email = forms.EmailField(required=False, max_length=254, help_text=EMAIL_HELP)
    field_order = ["email"]


def name_tried(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """What django-axes counts failures under: another spelling of a name earns no more tries."""
    return name_key((credentials or request.POST).get("username") or "")[:LONGEST_STORED]

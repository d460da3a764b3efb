"""The operator's tools: hide a result, rename a player, suspend or delete an account."""

from datetime import datetime
from typing import Any

import django_stubs_ext
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from game import clock, models
from game.racing.commands import RefusedError
from game.store.accounts import attach_account
from game.store.moderation import set_hidden
from game.store.personal_data import erase_account
from game.store.players import create_guest, set_name
from game.web.account_forms import clean_name

# Lets Django's classes be subscripted, as the type checker requires.
django_stubs_ext.monkeypatch()

admin.site.site_header = admin.site.site_title = "Hanoi Race"


class EditOnly:
    """Players and results come from play, and deleting one would tear a race's history."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class NewUserForm(AdminUserCreationForm):
    def clean_username(self) -> str:
        return clean_name(self.cleaned_data["username"])


@admin.register(models.User)
class AccountAdmin(UserAdmin[models.User]):
    """An account and its player are one: made together, renamed together, deleted together."""

    add_form = NewUserForm
    # Each deletion can be refused, so they are made one at a time.
    actions = None

    def get_fieldsets(self, request: HttpRequest, obj: models.User | None = None) -> Any:
        _, *rest = fieldsets = super().get_fieldsets(request, obj)
        return [(None, {"fields": ["name", "password"]}), *rest] if obj else fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["name"] if obj else []

    def name(self, user: models.User) -> str:
        if not hasattr(user, "player"):
            return user.username
        page = reverse("admin:game_player_change", args=[user.player.id])
        return format_html('{} (<a href="{}">rename</a>)', user.player.name, page)

    def save_model(self, request: HttpRequest, obj: models.User, form: Any, change: bool) -> None:
        if change:
            obj.save()
        else:
            attach_account(create_guest(), obj, form.cleaned_data["username"])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        doomed = [f"{user}, with their player and every run, rank and rating" for user in objs]
        return doomed, {"accounts": len(doomed)}, set(), []

    def delete_model(self, request: HttpRequest, obj: models.User) -> None:
        erase_account(obj)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        try:
            return super().delete_view(request, object_id, extra_context)
        except RefusedError:
            self.message_user(request, "Their rated race is not over yet.", messages.ERROR)
            return redirect("admin:game_user_change", object_id)


class PlayerForm(forms.ModelForm[models.Player]):
    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"], self.instance)


@admin.register(models.Player)
class PlayerAdmin(EditOnly, admin.ModelAdmin[models.Player]):
    form = PlayerForm
    fields = ["name"]
    list_display = ["name", "id"]
    search_fields = ["name", "^id"]
    ordering = ["-seen_at"]

    def save_model(self, request: HttpRequest, obj: models.Player, form: Any, change: bool) -> None:
        if form.has_changed():
            set_name(obj, obj.name, imposed=True)


@admin.register(models.Result)
class ResultAdmin(EditOnly, admin.ModelAdmin[models.Result]):
    readonly_fields = ["player", "mode", "moves", "optimal", "time_ms", "finished", "unranked"]
    fields = [*readonly_fields, "hidden"]
    list_display = [*readonly_fields, "hidden"]
    list_filter = ["hidden", "mode"]
    list_select_related = ["player"]
    search_fields = ["player__name", "^player__id"]
    ordering = ["-pk"]
    actions = ["hide", "show"]

    @admin.display(ordering="finished_at")
    def finished(self, result: models.Result) -> datetime:
        return clock.as_datetime(result.finished_at)

    @admin.action(description="Hide selected results", permissions=["change"])
    def hide(self, request: HttpRequest, results: QuerySet[models.Result]) -> None:
        set_hidden(results.values_list("pk", flat=True), True)
        self.message_user(request, "The selected results are hidden.")

    @admin.action(description="Show selected results again", permissions=["change"])
    def show(self, request: HttpRequest, results: QuerySet[models.Result]) -> None:
        set_hidden(results.values_list("pk", flat=True), False)
        self.message_user(request, "The selected results are shown again.")

    def save_model(self, request: HttpRequest, obj: models.Result, form: Any, change: bool) -> None:
        set_hidden([obj.pk], obj.hidden)

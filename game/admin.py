"""The operator's tools: hide a result, rename a player."""

from datetime import datetime
from typing import Any

import django_stubs_ext
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from game import clock, models
from game.names import BadNameError
from game.store.moderation import set_hidden
from game.store.players import available_name, rename_player

# Lets Django's classes be subscripted, as the type checker requires.
django_stubs_ext.monkeypatch()

admin.site.site_header = admin.site.site_title = "Hanoi Race"
admin.site.register(models.User, UserAdmin)


class EditOnly:
    """Players and results come from play, and deleting one would tear a race's history."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class PlayerForm(forms.ModelForm[models.Player]):
    def clean_name(self) -> str:
        try:
            return available_name(self.cleaned_data["name"], self.instance.user_id)
        except BadNameError as error:
            raise forms.ValidationError(str(error)) from error


@admin.register(models.Player)
class PlayerAdmin(EditOnly, admin.ModelAdmin[models.Player]):
    form = PlayerForm
    fields = ["name"]
    list_display = ["name", "id"]
    search_fields = ["name", "^id"]
    ordering = ["-seen_at"]

    def save_model(self, request: HttpRequest, obj: models.Player, form: Any, change: bool) -> None:
        rename_player(obj, obj.name)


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

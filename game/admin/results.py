"""Solved runs: hiding them, and showing them again."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from game import models
from game.admin.pages import EditOnly, Kind, instant_column, operator_of, tell
from game.store.acts import hide_runs

_FACTS = [
    *("player", "mode", "moves", "optimal", "time_ms"),
    *(instant_column("finished_at", "Finished"), "unranked", "replay"),
]


@admin.register(models.Result)
class ResultAdmin(EditOnly[models.Result]):
    readonly_fields = _FACTS
    fields = [*_FACTS, "hidden"]
    list_display = [*_FACTS, "hidden"]
    list_filter = ["hidden", "mode"]
    list_select_related = ["player"]
    search_fields = ["player__name", "^player__id"]
    ordering = ["-pk"]
    actions = ["hide", "show"]

    def replay(self, result: models.Result) -> str:
        return format_html('<a href="{}">Replay</a>', reverse("review", args=[result.pk]))

    @admin.action(description="Hide selected results", permissions=["change"])
    def hide(self, request: HttpRequest, results: QuerySet[models.Result]) -> None:
        keys = results.values_list("pk", flat=True)
        tell(request, hide_runs(operator_of(request, Kind.HIDE), keys))

    @admin.action(description="Show selected results again", permissions=["change"])
    def show(self, request: HttpRequest, results: QuerySet[models.Result]) -> None:
        keys = results.values_list("pk", flat=True)
        tell(request, hide_runs(operator_of(request, Kind.SHOW), keys, hidden=False))

    def save_model(self, request: HttpRequest, obj: models.Result, form: Any, change: bool) -> None:
        hide_runs(operator_of(request, Kind.HIDE), [obj.pk], obj.hidden)

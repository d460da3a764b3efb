"""The queue of open reports: a line for each name or run, with what can be done about it."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from game import models
from game.admin.pages import (
    ButtonList,
    Kind,
    instant_column,
    may,
    operator_of,
    player_link,
    replay_link,
    tell,
)
from game.store import acts
from game.store.reports import read_queue


@admin.register(models.Report)
class ReportAdmin(ButtonList[models.Report]):
    list_display = ["reported", "whose", "reporters", instant_column("made_at", "Since")]
    fields = ["reported", "whose", "reporters"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[models.Report]:
        return read_queue().order_by("-reporters", "id")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Open reports"})

    def reported(self, report: models.Report) -> str:
        if report.result:
            state = "hidden" if report.result.hidden else report.result.unranked.replace("_", " ")
            return format_html("{}{}", replay_link(report.result), state and f" ({state})")
        changed = "" if report.name == report.player.name else ", which has changed since"
        return format_html("The name “<bdi>{}</bdi>”{}", report.name, changed)

    @admin.display(description="Player", ordering="player__name")
    def whose(self, report: models.Report) -> str:
        return player_link(report.player)

    @admin.display(description="Reports", ordering="reporters")
    def reporters(self, report: Any) -> int:
        return int(report.reporters)

    def buttons(self, request: HttpRequest, row: models.Report) -> list[tuple[str, str]]:
        run = row.result
        choices = [
            ("hide", "Hide the run", Kind.HIDE, run and not run.hidden),
            ("hide_all", "Hide all their runs", Kind.HIDE, run),
            ("rename", "Reset the name", Kind.RENAME, row.name == row.player.name),
            ("bar", "Bar the player", Kind.BAR, not row.player.barred),
            ("dismiss", "Dismiss", Kind.DISMISS, True),
        ]
        return [
            (value, label) for value, label, kind, fits in choices if fits and may(request, kind)
        ]

    def press(self, request: HttpRequest, row: models.Report, value: str) -> None:
        match value:
            case "hide" if row.result_id:
                done = acts.hide_runs(operator_of(request, Kind.HIDE), [row.result_id])
            case "hide_all":
                done = acts.hide_all_runs(operator_of(request, Kind.HIDE), row.player_id)
            case "rename" if row.name != row.player.name:
                messages.warning(request, "That name has changed since it was reported.")
                return
            case "rename":
                done = acts.rename(operator_of(request, Kind.RENAME), row.player_id)
            case "bar":
                done = acts.bar(operator_of(request, Kind.BAR), row.player_id)
            case "dismiss":
                done = acts.dismiss(operator_of(request, Kind.DISMISS), row)
            case _:
                raise BadRequest
        tell(request, done)
        if value == "bar":
            messages.info(request, "A bar hides no run and changes no name, so the report stays.")

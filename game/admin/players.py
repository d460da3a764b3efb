"""People: renaming them, barring them, and hiding all that they have played."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join

from game import models
from game.admin.pages import EditOnly, Kind, instant_column, may, operator_of, tell
from game.store import acts
from game.web.account_forms import clean_name

Players = QuerySet[models.Player]


class PlayerForm(forms.ModelForm[models.Player]):
    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"], self.instance)


@admin.register(models.Player)
class PlayerAdmin(EditOnly[models.Player]):
    form = PlayerForm
    readonly_fields = ["see_also"]
    fields = ["name", "barred", "see_also"]
    list_display = ["name", "id", "kind", instant_column("seen_at", "Seen"), "is_barred"]
    list_filter = ["barred"]
    search_fields = ["name", "^id"]
    ordering = ["-seen_at"]
    actions = ["reset_name", "bar", "unbar", "hide_runs"]

    def get_queryset(self, request: HttpRequest) -> Players:
        """Not computers, nor ghosts, which bear their originals' names and follow them."""
        return super().get_queryset(request).filter(opponent_kind="")

    @admin.display(description="Barred", ordering="barred")
    def is_barred(self, player: models.Player) -> str:
        return "barred" if player.barred else ""

    def see_also(self, player: models.Player) -> str:
        theirs = {"player__id__exact": player.id}
        links = [
            (reverse("profile", args=[player.id]), "Profile"),
            (reverse("admin:game_result_changelist", query=theirs), "Runs"),
            (reverse("admin:game_report_changelist", query=theirs), "Open reports"),
            (reverse("admin:game_act_changelist", query=theirs), "Log"),
        ]
        return format_html_join(" · ", '<a href="{}">{}</a>', links)

    @admin.action(description="Reset the names of selected players", permissions=["change"])
    def reset_name(self, request: HttpRequest, players: Players) -> None:
        operator = operator_of(request, Kind.RENAME)
        tell(request, [act for each in players for act in acts.rename(operator, each.id)])

    @admin.action(description="Bar selected players from the boards", permissions=["change"])
    def bar(self, request: HttpRequest, players: Players) -> None:
        operator = operator_of(request, Kind.BAR)
        tell(request, [act for each in players for act in acts.bar(operator, each.id)])

    @admin.action(description="Lift the bar on selected players", permissions=["change"])
    def unbar(self, request: HttpRequest, players: Players) -> None:
        operator = operator_of(request, Kind.UNBAR)
        tell(request, [act for each in players for act in acts.bar(operator, each.id, False)])

    @admin.action(description="Hide every run of selected players", permissions=["hide"])
    def hide_runs(self, request: HttpRequest, players: Players) -> None:
        operator = operator_of(request, Kind.HIDE)
        tell(request, [act for each in players for act in acts.hide_all_runs(operator, each.id)])

    def has_hide_permission(self, request: HttpRequest) -> bool:
        return may(request, Kind.HIDE)

    def save_model(self, request: HttpRequest, obj: models.Player, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            acts.rename(operator_of(request, Kind.RENAME), obj.id, obj.name)
        if "barred" in form.changed_data:
            acts.bar(operator_of(request, Kind.BAR), obj.id, obj.barred)

"""What the pages for moderating share: their kinds, their links, and telling what was done."""

from typing import Any, TypeVar

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_POST

from game import clock, models
from game.templatetags.figures import duration, mode_title

Row = TypeVar("Row", bound=Model)
Kind = models.Act.Kind
MOST_ACTS_TOLD = 5

# What it takes to do each thing or to undo it, on whichever page.
PERMISSIONS: dict[str, str] = {
    **dict.fromkeys([Kind.HIDE, Kind.SHOW], "game.change_result"),
    **dict.fromkeys([Kind.RENAME, Kind.BAR, Kind.UNBAR], "game.change_player"),
    **dict.fromkeys([Kind.DISMISS, Kind.REOPEN], "game.change_report"),
}


class EditOnly(admin.ModelAdmin[Row]):
    """These rows come from play, and deleting one would tear a race's history, or the log's."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ButtonList(EditOnly[Row]):
    """A list whose rows are not edited, but end in buttons."""

    actions = None
    list_display_links = None

    class Media:
        css = {"all": ["css/admin.css"]}

    def buttons(self, request: HttpRequest, row: Row) -> list[tuple[str, str]]:
        """The value and the label of each that this operator may press."""
        raise NotImplementedError

    def press(self, request: HttpRequest, row: Row, value: str) -> None:
        raise NotImplementedError

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_list_display(self, request: HttpRequest) -> Any:
        @admin.display(description="Action")
        def choices(row: Row) -> str:
            # They submit the form that Django puts around every list, with its CSRF token.
            address = self._address("press", request, row.pk)
            return format_html_join(
                " ",
                '<button class="button" formaction="{}" name="press" value="{}">{}</button>',
                [(address, *each) for each in self.buttons(request, row)],
            )

        return [*self.list_display, choices]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self._press_view))
        name = f"game_{self.opts.model_name}_press"
        return [path("<path:key>/press/", view, name=name), *super().get_urls()]

    def _press_view(self, request: HttpRequest, key: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if row := self.get_object(request, key):
            self.press(request, row, request.POST.get("press", ""))
        else:
            messages.warning(request, "That has been dealt with already.")
        return redirect(self._address("changelist", request))

    def _address(self, view: str, request: HttpRequest, *args: object) -> str:
        """With the list's filters and order, so that a press comes back to the same view of it."""
        return reverse(f"admin:game_{self.opts.model_name}_{view}", args=args, query=request.GET)


def may(request: HttpRequest, kind: str) -> bool:
    return request.user.has_perm(PERMISSIONS[kind])


def operator_of(request: HttpRequest, kind: str) -> models.User:
    """Whoever is asking, if they may do such a thing."""
    if not (isinstance(request.user, models.User) and may(request, kind)):
        raise PermissionDenied
    return request.user


def tell(request: HttpRequest, acts: list[models.Act]) -> None:
    if not acts:
        messages.info(request, "That was so already, and nothing has changed.")
        return
    told = [f"{act.player.name}: {describe(act)}." for act in acts[:MOST_ACTS_TOLD]]
    if more := len(acts) - len(told):
        told.append(f"Likewise for {more} more.")
    log = reverse("admin:game_act_changelist")
    text = " ".join(told)
    messages.success(
        request, format_html('{} You can undo it in <a href="{}">the log</a>.', text, log)
    )


def describe(act: models.Act, runs: int | None = None) -> str:
    """Pass the number of its `runs` if that is known."""
    match act.kind:
        case Kind.HIDE | Kind.SHOW:
            runs = act.results.count() if runs is None else runs
            return f"{'hid' if act.kind == Kind.HIDE else 'showed'} {runs} run{'s' * (runs != 1)}"
        case Kind.RENAME if act.new_name:
            return f"renamed from “{act.former_name}” to “{act.new_name}”"
        case Kind.RENAME:
            return "allowed the former name again"
        case Kind.BAR:
            return "barred from the public boards and ratings"
    return Kind(act.kind).label.lower()


def player_link(player: models.Player) -> str:
    page = reverse("admin:game_player_change", args=[player.id])
    standing = f"{player.kind}, barred" if player.barred else player.kind
    return format_html('<a href="{}"><bdi>{}</bdi></a> ({})', page, player.name, standing)


def replay_link(result: models.Result) -> str:
    figures = f"{mode_title(result.mode)}, {result.moves} moves in {duration(result.time_ms)}"
    return format_html('<a href="{}">Replay</a>: {}', reverse("review", args=[result.pk]), figures)


def instant_column(field: str, heading: str) -> Any:
    @admin.display(description=f"{heading} (UTC)", ordering=field)
    def column(row: Model) -> str:
        when = f"{clock.as_datetime(getattr(row, field)):%Y-%m-%d %H:%M}"
        return format_html('<span class="nowrap">{}</span>', when)

    return column

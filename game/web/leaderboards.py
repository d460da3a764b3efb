"""The leaderboard pages. An open one fetches itself again to stay current."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import clock, models
from game.engine.modes import MODES, Mode
from game.models.result import PROVISIONAL_RACES
from game.names import TAG_LENGTH
from game.store.leaderboards import MAX_PAGE, Order, Page, Period, read_page
from game.store.ratings import read_rating_page
from game.web.identity import current_player_id
from game.web.play import last_mode

PERIODS = [(Period.DAY, "Today"), (Period.WEEK, "This week"), (Period.ALL, "All time")]
ORDERS = [(Order.MOVES, "Fewest moves"), (Order.TIME, "Fastest")]


class LeaderboardChoice(forms.Form):
    mode = forms.ChoiceField(choices=[(key, key) for key in MODES], required=False)
    period = forms.ChoiceField(choices=PERIODS, required=False)
    order = forms.ChoiceField(choices=ORDERS, required=False)
    page = forms.IntegerField(min_value=1, max_value=MAX_PAGE, required=False)
    registered = forms.NullBooleanField(widget=forms.TextInput)


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    record: models.Result | models.Rating
    mine: bool
    # Tells apart players on this page who share a name.
    tag: str


@require_safe
@never_cache
def leaderboards(request: HttpRequest) -> HttpResponse:
    mode, order, period = chosen_board(request)
    # Another tab can change the last mode, so the page's links and refreshes all name this one.
    query = request.GET.copy()
    query["mode"] = mode.key
    request.GET = query  # type: ignore[assignment]
    player_id, now = current_player_id(request), clock.now_ms()
    registered = only_registered(request)
    page = read_page(mode.key, order, period, page_number(request), player_id, now, registered)
    context = {
        "mode": mode,
        "period": period,
        "periods": PERIODS,
        "order": order,
        "orders": ORDERS,
        "registered": registered,
    }
    return render(request, "leaderboards/page.html", {**context, **ranking_context(page)})


@require_safe
@never_cache
def ratings(request: HttpRequest) -> HttpResponse:
    page = read_rating_page(page_number(request), current_player_id(request))
    context = {"provisional_races": PROVISIONAL_RACES, **ranking_context(page)}
    return render(request, "leaderboards/ratings.html", context)


def chosen_board(request: HttpRequest) -> tuple[Mode, Order, Period]:
    choice = _choice(request)
    mode = MODES.get(choice["mode"]) or last_mode(request)
    return mode, Order(choice["order"] or Order.MOVES), Period(choice["period"] or Period.ALL)


def page_number(request: HttpRequest) -> int:
    return int(_choice(request)["page"] or 1)


def only_registered(request: HttpRequest) -> bool:
    return bool(_choice(request)["registered"])


def ranking_context(page: Page[models.Result] | Page[models.Rating]) -> dict[str, object]:
    """The page's rows, with the reader's own above or below them if it is not among them."""
    mine = page.me and page.me.row.player_id
    by_player = {entry.row.player_id: entry for entry in (page.me, *page.entries) if entry}
    names = Counter(entry.row.player.name.casefold() for entry in by_player.values())
    rows = [
        Row(
            entry.rank,
            entry.row,
            mine=player_id == mine,
            tag=player_id[:TAG_LENGTH] if names[entry.row.player.name.casefold()] > 1 else "",
        )
        for player_id, entry in sorted(by_player.items(), key=lambda item: item[1].rank)
    ]
    return {"rows": rows, **pager_context(page)}


def pager_context(page: Page[Any]) -> dict[str, object]:
    return {
        "page": page,
        "previous_page": min(page.number - 1, page.pages),
        "own_page": page.me and (page.me.rank - 1) // page.size + 1,
    }


def _choice(request: HttpRequest) -> dict[str, str]:
    choice = LeaderboardChoice(request.GET)
    if not choice.is_valid():
        raise Http404
    return choice.cleaned_data

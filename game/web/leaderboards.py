"""The leaderboard page. An open one fetches itself again to stay current."""

from collections import Counter
from dataclasses import dataclass

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import clock, models
from game.engine.modes import MODES
from game.queries.leaderboards import MAX_PAGE, PAGE_SIZE, Entry, Order, Page, Period, read_page
from game.web.identity import current_player_id, last_mode

PERIODS = [(Period.DAY, "Today"), (Period.WEEK, "This week"), (Period.ALL, "All time")]
ORDERS = [(Order.MOVES, "Fewest moves"), (Order.TIME, "Fastest")]
TAG_LENGTH = 4


class BoardChoice(forms.Form):
    mode = forms.ChoiceField(choices=[(key, key) for key in MODES], required=False)
    period = forms.ChoiceField(choices=PERIODS, required=False)
    order = forms.ChoiceField(choices=ORDERS, required=False)
    page = forms.IntegerField(min_value=1, max_value=MAX_PAGE, required=False)


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    result: models.Result
    mine: bool
    # Tells apart players on this page who share a name.
    tag: str

    @property
    def extra_moves(self) -> int:
        return self.result.moves - self.result.optimal

    @property
    def time(self) -> str:
        return format_time(self.result.time_ms)


@require_safe
@never_cache
def leaderboards(request: HttpRequest) -> HttpResponse:
    choice = BoardChoice(request.GET)
    if not choice.is_valid():
        return render(request, "404.html", status=404)
    mode = MODES.get(choice.cleaned_data["mode"]) or last_mode(request)
    period = Period(choice.cleaned_data["period"] or Period.ALL)
    order = Order(choice.cleaned_data["order"] or Order.MOVES)
    number = choice.cleaned_data["page"] or 1
    page = read_page(mode.key, order, period, number, current_player_id(request), clock.now_ms())
    context = {
        "mode": mode,
        "modes": MODES.values(),
        "period": period,
        "periods": PERIODS,
        "order": order,
        "orders": ORDERS,
        "page": page,
        "rows": _rows(page),
        "previous_page": min(number - 1, page.pages),
        "own_page": page.me and (page.me.rank - 1) // PAGE_SIZE + 1,
    }
    return render(request, "leaderboards/page.html", context)


def format_time(time_ms: int) -> str:
    """
    >>> format_time(4_567), format_time(61_000)
    ('4.56 s', '1:01.00')
    """
    minutes, hundredths = divmod(time_ms // 10, 6_000)
    seconds, hundredths = divmod(hundredths, 100)
    return f"{minutes}:{seconds:02}.{hundredths:02}" if minutes else f"{seconds}.{hundredths:02} s"


def _rows(page: Page) -> list[Row]:
    """The page's entries, with the reader's own above or below them if it is not among them."""
    by_player: dict[str, Entry] = {
        entry.result.player_id: entry for entry in [page.me, *page.entries] if entry
    }
    names = Counter(entry.result.player.name.casefold() for entry in by_player.values())
    return [
        Row(
            entry.rank,
            entry.result,
            mine=bool(page.me and page.me.result.player_id == player_id),
            tag=player_id[:TAG_LENGTH] if names[entry.result.player.name.casefold()] > 1 else "",
        )
        for player_id, entry in sorted(by_player.items(), key=lambda item: item[1].rank)
    ]

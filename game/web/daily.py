"""The daily puzzle's pages. Today's puzzle comes over the socket, once its clock has started."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import clock, models
from game.clock import DAY_MS
from game.days import date_of, read_day
from game.engine.modes import DAILY_MODE
from game.racing.attempt import Status
from game.store.club_boards import read_places
from game.store.clubs import clubs_of
from game.store.daily import (
    attempt_in_hand,
    attempt_past_midnight,
    closes_at,
    daily_attempt,
    read_picture,
    was_drawn,
)
from game.store.daily_record import read_record
from game.store.leaderboards import DAILY, Order, Page, Period, read_page
from game.web.daily_calendar import if_open, month_around
from game.web.daily_comparison import histogram, percent_beaten
from game.web.identity import current_player_id
from game.web.leaderboards import only_registered, page_number, ranking_context
from game.web.refusals import shows_refusals


@require_safe
@never_cache
@shows_refusals
def daily(request: HttpRequest) -> HttpResponse:
    player_id, now = current_player_id(request), clock.now_ms()
    if "day" not in request.GET:
        return _today(request, player_id, now)
    day = read_day(request.GET["day"], now)
    if day < now // DAY_MS:
        return _past_day(request, player_id, day, now)
    # An open page fetches its address again, and at midnight this one would become another page.
    query = request.GET.copy()
    del query["day"]
    return redirect(reverse("daily", query=query))


def _today(request: HttpRequest, player_id: str | None, now: int) -> HttpResponse:
    in_hand = attempt_in_hand(player_id, now) if player_id else None
    attempt = in_hand or (attempt_past_midnight(player_id, now) if player_id else None)
    today = now // DAY_MS
    its_day = attempt.race.starts_at // DAY_MS if attempt else today
    page = _ranking(request, player_id, today)
    # The card gives the player's rank among everyone, on the day of their attempt.
    its_page = page
    if attempt and (only_registered(request) or its_day != today):
        its_page = _everyone(player_id, its_day)
    is_over = in_hand and in_hand.status != Status.PLAYING
    context = {
        **_day_context(request, player_id, today, page, now),
        **_run_context(attempt, its_day, its_page),
        "day": date_of(its_day if in_hand else today),
        "can_begin": not in_hand,
        "bars": histogram(today, its_page, now) if is_over else [],
    }
    return render(request, "daily/page.html", context)


def _past_day(request: HttpRequest, player_id: str | None, day: int, now: int) -> HttpResponse:
    attempt = daily_attempt(player_id, day) if player_id else None
    page = _ranking(request, player_id, day)
    its_page = _everyone(player_id, day) if attempt and only_registered(request) else page
    context = {
        **_day_context(request, player_id, day, page, now),
        **_run_context(attempt, day, its_page),
        "past": True,
        "was_drawn": was_drawn(day),
        "closes_at": closes_at(day) if now < closes_at(day) else None,
        "bars": histogram(day, its_page, now),
    }
    return render(request, "daily/past.html", context)


def _ranking(request: HttpRequest, player_id: str | None, day: int) -> Page[models.Result]:
    number, registered = page_number(request), only_registered(request)
    return read_page(DAILY, Order.MOVES, Period.DAY, number, player_id, day * DAY_MS, registered)


def _everyone(player_id: str | None, day: int) -> Page[models.Result]:
    return read_page(DAILY, Order.MOVES, Period.DAY, 1, player_id, day * DAY_MS)


def _day_context(
    request: HttpRequest, player_id: str | None, day: int, page: Page[models.Result], now: int
) -> dict[str, object]:
    record = read_record(player_id, now)
    return {
        "mode": DAILY_MODE,
        "period": Period.DAY,
        "day": date_of(day),
        "ranked_day": date_of(day),
        "today": date_of(record.today),
        "day_before": if_open(day - 1, record.today),
        "day_after": if_open(day + 1, record.today),
        "registered": only_registered(request),
        "streak": record.streak,
        "best_streak": record.best_streak,
        "month": month_around(day, record),
        **ranking_context(page),
    }


def _run_context(
    attempt: models.Attempt | None, day: int, page: Page[models.Result]
) -> dict[str, object]:
    context: dict[str, object] = {"attempt": attempt, "its_day": date_of(day), "its_page": page}
    if attempt and hasattr(attempt, "result"):
        player_id = attempt.player_id
        context |= {
            "picture": read_picture(attempt),
            "beaten": percent_beaten(page),
            "club_places": read_places(clubs_of(player_id), DAILY, player_id, day * DAY_MS).items(),
        }
    return context

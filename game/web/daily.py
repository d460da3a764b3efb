"""The daily puzzle's page. The puzzle itself comes over the socket, once its clock has started."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import clock
from game.engine.modes import DAILY_MODE
from game.store.club_boards import read_places
from game.store.clubs import clubs_of
from game.store.daily import attempt_in_hand, attempt_past_midnight, streak
from game.store.leaderboards import DAILY, Order, Period, read_page
from game.web.identity import current_player_id
from game.web.leaderboards import only_registered, page_number, ranking_context


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    player_id, now = current_player_id(request), clock.now_ms()
    in_hand = attempt_in_hand(player_id, now) if player_id else None
    attempt = in_hand or (attempt_past_midnight(player_id, now) if player_id else None)
    began_at = attempt.race.starts_at if attempt else now
    number, registered = page_number(request), only_registered(request)
    page = read_page(DAILY, Order.MOVES, Period.DAY, number, player_id, now, registered)
    # The card gives the player's rank among everyone, on the day of their attempt.
    its_page = page
    if attempt and (registered or not in_hand):
        its_page = read_page(DAILY, Order.MOVES, Period.DAY, 1, player_id, began_at)
    solved = attempt and hasattr(attempt, "result")
    places = read_places(clubs_of(player_id), DAILY, player_id, began_at) if solved else {}
    context = {
        "mode": DAILY_MODE,
        "period": Period.DAY,
        "day": clock.as_datetime(began_at if in_hand else now),
        "attempt": attempt,
        "its_day": clock.as_datetime(began_at),
        "its_page": its_page,
        "club_places": places.items(),
        "registered": registered,
        "can_begin": not in_hand,
        "streak": streak(player_id, now) if player_id else 0,
        **ranking_context(page),
    }
    return render(request, "daily/page.html", context)

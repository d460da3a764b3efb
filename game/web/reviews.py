"""A run's replay, and the link that challenges a friend to beat it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game import clock
from game.store.replays import read_replay, read_review
from game.web.identity import current_player_id
from game.web.refusals import shows_refusals


@require_safe
@shows_refusals
def review(request: HttpRequest, attempt_id: int) -> HttpResponse:
    replay = read_replay(attempt_id, current_player_id(request), clock.now_ms())
    context = {"replay": replay, "mode": replay.mode, "review": read_review(replay)}
    return render(request, "review/page.html", context)


@require_safe
@shows_refusals
def challenge(request: HttpRequest, attempt_id: int) -> HttpResponse:
    """It shows no position, so that a scramble is new to whoever accepts."""
    replay = read_replay(attempt_id, current_player_id(request), clock.now_ms())
    context = {"replay": replay, "mode": replay.as_ghost().mode}
    return render(request, "review/challenge.html", context)

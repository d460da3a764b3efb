"""A run's replay, and the link that challenges a friend to beat it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game import clock
from game.racing.attempt import Unranked
from game.racing.race import time_limit_ms
from game.store.replays import read_replay, read_review
from game.web.identity import current_player_id
from game.web.refusals import shows_refusals

WHY_UNRANKED: dict[Unranked | None, str] = {
    Unranked.TOO_FAST: "its moves came faster than a person can play",
    Unranked.HIDDEN: "this site's operator has hidden its result",
    Unranked.HINTED: "it used a hint",
    Unranked.PRACTICE: "it was practice, from a position seen before",
    Unranked.SECOND_TRY: "it was a second try at a daily puzzle",
}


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
    ghost = replay.as_ghost()
    context = {
        "replay": replay,
        "mode": ghost.mode,
        "ghost_ms": ghost.script[-1][1],
        "limit_ms": time_limit_ms(ghost.puzzle),
        "why_unranked": WHY_UNRANKED.get(replay.unranked),
    }
    return render(request, "review/challenge.html", context)

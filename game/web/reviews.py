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
# Any of these opens an admin page that links to replays.
JUDGES_PERMISSIONS = [
    f"game.{verb}_{model}" for verb in ("view", "change") for model in ("report", "result")
]


@require_safe
@shows_refusals
def review(request: HttpRequest, attempt_id: int) -> HttpResponse:
    viewer_id = current_player_id(request)
    replay = read_replay(attempt_id, viewer_id, clock.now_ms(), spoil=_judges_runs(request))
    runner = replay.attempt.player
    person_id = runner.ghost_of_id if runner.opponent_kind else runner.id
    context = {
        "replay": replay,
        "mode": replay.mode,
        "review": read_review(replay),
        "reportable": person_id not in (None, viewer_id),
    }
    return render(request, "review/page.html", context)


def _judges_runs(request: HttpRequest) -> bool:
    user = request.user
    return user.is_staff and any(user.has_perm(each) for each in JUDGES_PERMISSIONS)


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

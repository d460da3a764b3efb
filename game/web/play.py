"""The home page, which is the solo game."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import clock
from game.engine.modes import MODES
from game.queries.rooms import has_run_to_resume, solo_room
from game.racing.room import Room
from game.web.identity import current_player, last_mode


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    room = solo_room(player.id) if player else None
    now = clock.now_ms()
    mode = MODES.get(request.GET.get("mode", "")) or last_mode(request)
    setup = {
        "now": now,
        "mode": mode.key,
        "puzzles": {
            key: {**asdict(each.puzzle), "optimal": each.optimal} for key, each in MODES.items()
        },
        "room": room and room.code,
        "resume": _run_under_way(room) if room and has_run_to_resume(room, now) else None,
    }
    context = {"setup": setup, "mode": mode, "modes": MODES.values()}
    return render(request, "play/home.html", context)


def _run_under_way(room: Room) -> dict[str, object]:
    """Enough to show the right board, and take a move, before the socket has opened."""
    assert room.race
    attempt = room.race.attempts[room.host]
    race = room.race
    return {"id": attempt.id, "key": race.key, "mode": race.mode.key, **asdict(attempt.board)}

"""Everything that is stored about a player, for them to download."""

from collections import defaultdict
from typing import Any

from django.db.models import F
from django.forms.models import model_to_dict

from game import models
from game.racing.race import Phase

_RESULT_FIELDS = ["moves", "optimal", "time_ms", "finished_at", "unranked", "hidden"]


def export_player(player: models.Player) -> dict[str, Any]:
    moves: dict[int, list[tuple[str, int]]] = defaultdict(list)
    played = models.Move.objects.filter(attempt__player=player).order_by("attempt_id", "seq")
    for attempt_id, move, t in played.values_list("attempt_id", "move", "t").iterator():
        moves[attempt_id].append((move, t))
    attempts = player.attempts.select_related("race", "result", "rating_change").order_by("id")
    return {
        "player": {"id": player.id, "name": player.name, "seen_at": player.seen_at},
        "account": _fields(player, "user", ["email", "date_joined", "last_login"]),
        "rating": _fields(player, "rating", ["points", "mu", "sigma", "races"]),
        "rooms": list(player.memberships.values("wins", code=F("room__code")).order_by("id")),
        "runs": [
            {
                "id": attempt.id,
                "mode": attempt.race.mode,
                "daily": attempt.race.daily_id is not None,
                # A scramble is secret until go.
                "puzzle": None if attempt.race.phase == Phase.COUNTDOWN else attempt.race.puzzle,
                "status": attempt.status,
                "began_at": attempt.began_at,
                "moves": moves[attempt.id],
                "result": _fields(attempt, "result", _RESULT_FIELDS),
                "rating": _fields(attempt, "rating_change", ["before", "after"]),
            }
            for attempt in attempts
        ],
    }


def _fields(owner: object, relation: str, names: list[str]) -> dict[str, Any] | None:
    related = getattr(owner, relation, None)
    return related and model_to_dict(related, names)

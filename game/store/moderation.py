"""What an operator does to results."""

from collections.abc import Iterable

from django.db import transaction

from game import models
from game.store.leaderboards import rebuild_bests
from game.store.rooms import republish_room


def set_hidden(result_ids: Iterable[int], hidden: bool) -> None:
    """Take results off every leaderboard, or put them back. Players' next best moves up."""
    results = models.Result.objects.filter(pk__in=list(result_ids))
    showing = models.Room.objects.filter(race__attempts__result__in=results)
    with transaction.atomic():
        results.update(hidden=hidden)
        for player_id, mode in sorted(set(results.values_list("player_id", "mode"))):
            rebuild_bests(player_id, mode)
    for code in set(showing.values_list("code", flat=True)):
        republish_room(code)

"""Keeping everyone else's place when an attempt is taken out of its race."""

from django.db.models import QuerySet

from game import models
from game.racing.attempt import Board, Status
from game.racing.opponents import result_of


def keep_places(leaving: QuerySet[models.Attempt]) -> None:
    """Their races remember when each finished, and nothing of who it was. Lock the rooms first."""
    for each in leaving.filter(status=Status.SOLVED).select_related("race", "result"):
        board = Board(each.position, each.seq, each.t, each.began_at)
        result = each.result if each.script is None else result_of(board)
        finish = [result.time_ms, result.finished_at, each.id]
        each.race.erased_finishes = [*(each.race.erased_finishes or ()), finish]
        each.race.save(update_fields=["erased_finishes"])

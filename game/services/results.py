"""Results, and the leaderboard rows derived from them."""

from collections.abc import Iterable
from itertools import product

from game import models
from game.engine.distance import optimal_moves
from game.queries.leaderboards import DAILY, Order, Period, board_key
from game.racing.attempt import Attempt
from game.racing.race import Race


def record_result(race: Race, attempt: Attempt) -> None:
    assert attempt.id
    assert attempt.result
    assert attempt.board.began_at is not None
    lock_player(attempt.player.id)
    result = models.Result.objects.create(
        attempt_id=attempt.id,
        player_id=attempt.player.id,
        mode=race.mode.key if race.daily is None else DAILY,
        moves=attempt.result.moves,
        optimal=optimal_moves(race.puzzle),
        time_ms=attempt.result.time_ms,
        began_at=attempt.board.began_at,
        finished_at=attempt.result.finished_at,
        timed_on_arrival=attempt.result.timed_on_arrival,
        unranked=attempt.result.unranked or "",
    )
    if result.unranked:
        return
    rows = _rows_for(result)
    held = models.Best.objects.filter(player_id=result.player_id, board__in=[r.board for r in rows])
    _store_best([*held, *rows])


def rebuild_bests(player_id: str, mode: str) -> None:
    """Derive a player's rows for one mode afresh. Call it inside a transaction."""
    lock_player(player_id)
    models.Best.objects.filter(player_id=player_id, result__mode=mode).delete()
    ranked = models.Result.objects.filter(player_id=player_id, mode=mode, unranked="", hidden=False)
    _store_best(row for result in ranked for row in _rows_for(result))


def lock_player(player_id: str) -> None:
    """One player can finish in two rooms at once, and each finish reads their best so far."""
    # no_key: rows that merely refer to the player, such as a new attempt, need not wait.
    models.Player.objects.select_for_update(no_key=True).get(id=player_id)


def lock_players(player_ids: Iterable[str]) -> None:
    players = models.Player.objects.filter(id__in=list(player_ids)).order_by("id")
    list(players.select_for_update(no_key=True).values_list("id"))


def _rows_for(result: models.Result) -> list[models.Best]:
    boards = [(Order.MOVES, Period.DAY)] if result.mode == DAILY else product(Order, Period)
    return [
        models.Best(
            board=board_key(result.mode, order, period, result.began_at),
            player_id=result.player_id,
            result=result,
            score=order.score(result),
            finished_at=result.finished_at,
        )
        for order, period in boards
    ]


def _store_best(candidates: Iterable[models.Best]) -> None:
    """Of one player's rows, stored or not, keep the best on each board."""
    best: dict[str, models.Best] = {}
    for row in sorted(candidates, key=lambda row: (row.score, row.finished_at, row.result_id)):
        best.setdefault(row.board, row)
    models.Best.objects.bulk_create(
        [row for row in best.values() if row.pk is None],
        update_conflicts=True,
        unique_fields=["board", "player"],
        update_fields=["result", "score", "finished_at"],
    )

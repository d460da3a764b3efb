"""Stored moves. A write holds only if its attempt is still running and has not moved on."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import connection, transaction

from game import models
from game.racing.attempt import Board, Status
from game.racing.moves import Advance, Run, Step, finish, score
from game.store.rooms import locked_room

# One statement for a whole batch, which the ORM cannot express. Each row of VALUES is an
# attempt's id, the seq it must be at, and its new seq, position, t and began_at.
_GUARDED_UPDATE = """
    UPDATE game_attempt
    SET seq = batch.column3, position = batch.column4, t = batch.column5, began_at = batch.column6
    FROM (VALUES {rows}) AS batch
    WHERE id = batch.column1 AND seq = batch.column2 AND status = %s {unlocked}
    RETURNING id
"""
# PostgreSQL locks row by row. A batch that waited for an attempt would stall everyone in it, and
# could deadlock with a room that is closing several. Such a write fails instead, and is retried.
_UNLOCKED = (
    "AND id IN (SELECT id FROM game_attempt WHERE id = ANY(%s) FOR NO KEY UPDATE SKIP LOCKED)"
)
# Making a model instance for each move took more CPU than storing it.
_INSERT = 'INSERT INTO game_move (attempt_id, seq, move, t, "before") VALUES {rows}'
# SQLite takes 32,766 values in a statement.
MOVES_PER_INSERT = 5_000


def commit_moves(advances: Sequence[Advance]) -> set[int]:
    """Write advances of different attempts in one transaction. Returns the attempts that held."""
    values: list[Any] = []
    for each in advances:
        board = each.board
        values += each.attempt_id, each.steps[0].seq - 1
        values += board.seq, board.position, board.t, board.began_at
    rows = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(advances))
    values.append(Status.PLAYING.value)
    unlocked = _UNLOCKED if connection.vendor == "postgresql" else ""
    if unlocked:
        values.append([each.attempt_id for each in advances])

    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.execute(_GUARDED_UPDATE.format(rows=rows, unlocked=unlocked), values)
        held = {attempt_id for (attempt_id,) in cursor.fetchall()}
        moves = [
            (each.attempt_id, step.seq, step.move, step.t, step.before)
            for each in advances
            if each.attempt_id in held
            for step in each.steps
        ]
        for start in range(0, len(moves), MOVES_PER_INSERT):
            some = moves[start : start + MOVES_PER_INSERT]
            rows = ", ".join(["(%s, %s, %s, %s, %s)"] * len(some))
            cursor.execute(_INSERT.format(rows=rows), [value for move in some for value in move])
    return held


def commit_finish(code: str, player_id: str, advance: Advance) -> bool:
    """Write the solving moves together with their result. Returns whether the write held."""
    assert advance.solved_at is not None
    with locked_room(code, advance.solved_at) as change:
        race = change.room.race
        if not race or player_id not in race.playing or not commit_moves([advance]):
            return False
        fastest = settings.HANOI_MAX_MOVES_PER_SECOND
        result = score(advance.board, advance.solved_at, fastest, race.outage)
        change.room = finish(change.room, player_id, advance.board, result)
    return True


def read_run(
    code: str, player_id: str, attempt_id: int, seqs: list[int]
) -> tuple[Run, dict[int, Step]] | None:
    """This player's attempt in this room, and those of its steps that have one of these seqs."""
    mine = models.Attempt.objects.filter(player_id=player_id, race__room__code=code)
    row = mine.select_related("race").filter(id=attempt_id).first()
    if not row:
        return None
    run = Run(
        attempt_id=row.id,
        puzzle=row.puzzle,
        board=Board(row.position, row.seq, row.t, row.began_at),
        playing=row.status == Status.PLAYING,
        starts_at=row.race.starts_at,
        ends_at=row.race.ends_at,
    )
    moves = row.steps.filter(seq__in=[seq for seq in seqs if seq <= row.seq])
    return run, {each.seq: Step(each.seq, each.move, each.t, each.before) for each in moves}

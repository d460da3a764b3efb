"""An attempt as the move path needs it."""

from game import models
from game.engine.puzzle import Puzzle
from game.racing.attempt import Board, Status
from game.racing.moves import Run, Step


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
        puzzle=Puzzle(**row.race.puzzle),
        board=Board(row.position, row.seq, row.t, row.began_at),
        playing=row.status == Status.PLAYING,
        starts_at=row.race.starts_at,
        ends_at=row.race.ends_at,
    )
    moves = row.moves.filter(seq__in=[seq for seq in seqs if seq <= row.seq])
    return run, {each.seq: Step(each.seq, each.move, each.t, each.before) for each in moves}

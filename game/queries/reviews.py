"""A run's review, as its page and the API give it."""

from dataclasses import asdict
from typing import Any

from game.engine.distance import best_move, optimal_moves
from game.engine.puzzle import Position, Puzzle
from game.engine.rules import legal_moves
from game.queries.replays import Replay, read_rivals
from game.racing.review import grade, review


def read_review(replay: Replay) -> dict[str, Any]:
    puzzle = replay.puzzle
    graded = review(puzzle, replay.script)
    positions = [puzzle.start, *(each.position for each in graded.moves)]
    return {
        **_heading(replay),
        "mode": replay.mode.key,
        "puzzle": {**asdict(puzzle), "optimal": optimal_moves(puzzle)},
        **asdict(graded),
        "better": {
            each.seq: best_move(puzzle, positions[each.seq - 1])
            for each in graded.moves
            if each.grade != "closer"
        },
        "shortest_path": _shortest_path(puzzle),
        "rivals": [
            {
                **_heading(rival),
                "remaining": [(each.t, each.remaining) for each in grade(puzzle, rival.script)],
            }
            for rival in read_rivals(replay)
        ],
    }


def _heading(replay: Replay) -> dict[str, Any]:
    attempt, player = replay.attempt, replay.attempt.player
    return {
        "id": attempt.id,
        "player": {"id": player.id, "name": player.name, "kind": player.kind},
        "status": attempt.status,
        "time_ms": replay.time_ms,
    }


def _shortest_path(puzzle: Puzzle) -> list[Position]:
    path = [puzzle.start]
    while path[-1] != puzzle.goal:
        path.append(dict(legal_moves(puzzle, path[-1]))[best_move(puzzle, path[-1])])
    return path

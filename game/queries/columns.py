"""What the JSON columns hold, in both directions."""

from dataclasses import asdict
from typing import Any

from game.engine.modes import MODES
from game.engine.puzzle import Puzzle
from game.racing.opponents import Computer, Ghost, Opponent
from game.racing.script import Script


def read_script(column: list[list[Any]]) -> Script:
    return tuple((move, t) for move, t in column)


def read_opponent(column: dict[str, Any]) -> Opponent:
    if "level" in column:
        return Computer(column["level"])
    return Ghost(MODES[column["mode"]], Puzzle(**column["puzzle"]), read_script(column["script"]))


def opponent_column(opponent: Opponent) -> dict[str, Any]:
    if isinstance(opponent, Computer):
        return {"level": opponent.level}
    return {"mode": opponent.mode.key, "puzzle": asdict(opponent.puzzle), "script": opponent.script}

"""Computers and ghosts. Each brings to a race a script, written before it starts."""

from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import TypeAlias

from game.engine.distance import moves_remaining
from game.engine.modes import Mode
from game.engine.puzzle import Move, Position, Puzzle
from game.engine.rules import legal_moves
from game.racing.script import Script

MAX_OPPONENTS = 5
# Under the cyclic rule some wrong moves cost a hundred. A computer's mistakes are slips.
COSTLIEST_SLIP = 3
# Extra time, in ordinary moves: for each size that a disk is above the two smallest, for taking
# in the puzzle, and for noticing a mistake.
PAUSE_PER_DISK = 0.7
FIRST_PAUSE = 2.5
PAUSE_AFTER_MISTAKE = 1.5


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    moves_per_second: float
    mistake_share: float


LEVELS = {
    1: Level("Beginner", 0.6, 1 / 6),
    2: Level("Steady", 1.2, 1 / 12),
    3: Level("Quick", 2.2, 1 / 30),
    4: Level("Expert", 4, 0),
}


@dataclass(frozen=True, slots=True)
class Computer:
    level: int

    def script_for(self, puzzle: Puzzle, random: Random) -> Script:
        level = LEVELS[self.level]
        moves, efforts = _think_through(puzzle, level.mistake_share, random)
        total_ms = 1000 * len(moves) / level.moves_per_second * random.uniform(0.92, 1.08)
        ms_per_effort = total_ms / sum(efforts)
        times = (round(effort * ms_per_effort) for effort in accumulate(efforts))
        return tuple(zip(moves, times, strict=True))


@dataclass(frozen=True, slots=True)
class Ghost:
    """Someone's finished run. Its room races that run's puzzle."""

    mode: Mode
    puzzle: Puzzle
    script: Script

    def script_for(self, puzzle: Puzzle, random: Random) -> Script:
        assert puzzle == self.puzzle
        return self.script


Opponent: TypeAlias = Computer | Ghost


def _think_through(
    puzzle: Puzzle, mistake_share: float, random: Random
) -> tuple[list[Move], list[float]]:
    """Moves that solve the puzzle, and how long each takes against the others."""
    moves, efforts = [], []
    position, pause = puzzle.start, FIRST_PAUSE
    while position != puzzle.goal:
        best, slips = _choices(puzzle, position)
        slipped = bool(slips) and random.random() < mistake_share
        move, after = random.choice(slips if slipped else best)
        pause += PAUSE_PER_DISK * max(0, position.index(move[0]) - 1)
        moves.append(move)
        efforts.append((1 + pause) * random.lognormvariate(0, 0.25))
        position, pause = after, PAUSE_AFTER_MISTAKE * slipped
    return moves, efforts


def _choices(
    puzzle: Puzzle, position: Position
) -> tuple[list[tuple[Move, Position]], list[tuple[Move, Position]]]:
    left = {each: moves_remaining(puzzle, each[1]) for each in legal_moves(puzzle, position)}
    least = min(left.values())
    return (
        [each for each in left if left[each] == least],
        [each for each in left if least < left[each] <= least + COSTLIEST_SLIP],
    )

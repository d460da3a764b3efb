"""Runs the browser modules' own tests under Node."""

import json
import os
import random
import subprocess
from dataclasses import asdict
from itertools import product
from pathlib import Path

import pytest

from game.engine.modes import MODES
from game.engine.rules import Illegal, play
from tests.support.programs import require

POSITIONS_PER_MODE = 40
# With a peg that no puzzle has.
MOVES = ["".join(pegs) for pegs in product("ABCDE", repeat=2)]


def vectors_for(mode):
    """What the engine makes of every move from the start, the goal and some random positions."""
    dice = random.Random(mode.key)
    puzzle = mode.draw(dice)
    positions = [puzzle.start, puzzle.goal]
    for _ in range(POSITIONS_PER_MODE):
        positions.append("".join(dice.choices(puzzle.peg_names, k=mode.disks)))
    cases = []
    for position, move in product(positions, MOVES):
        outcome = play(puzzle, position, move)
        cases.append([position, move, outcome.value if isinstance(outcome, Illegal) else outcome])
    return {"mode": mode.key, "puzzle": asdict(puzzle), "cases": cases}


@pytest.fixture(scope="module")
def vectors_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("js") / "vectors.json"
    path.write_text(json.dumps([vectors_for(mode) for mode in MODES.values()]))
    return path


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name
)
def test_module(path, vectors_file):
    run = subprocess.run(
        [require("node"), "--test", path],
        env={**os.environ, "RULE_VECTORS": str(vectors_file)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr

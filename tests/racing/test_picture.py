from random import Random

import pytest

from game.engine.distance import best_move, moves_remaining
from game.engine.modes import DAILY_MODE
from game.engine.rules import legal_moves
from game.racing.picture import picture_of


def run_of(puzzle, slips=()):
    """Its positions. After each number of good moves in `slips`, one is taken back and remade."""
    positions = [puzzle.start]
    for made in range(1, DAILY_MODE.optimal + 1):
        before = positions[-1]
        after = dict(legal_moves(puzzle, before))[best_move(puzzle, before)]
        positions += [after, *[before, after] * slips.count(made)]
    return positions


def drawn(puzzle, positions):
    return picture_of([moves_remaining(puzzle, each) for each in positions])


@pytest.mark.parametrize(
    ("slips", "expected"),
    [
        ((), "🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩"),
        ((1, 39), "🟨🟩🟩🟩🟩🟩🟩🟩🟩🟨"),
        ((4, 7, 20, 21, 21), "🟩🟨🟩🟩🟩🔴🟩🟩🟩🟩"),
    ],
)
def test_different_puzzles_played_equally_well_give_the_same_picture(slips, expected):
    puzzles = {DAILY_MODE.draw(Random(seed)) for seed in range(20)}
    assert len(puzzles) == 20
    assert {str(drawn(each, run_of(each, slips))) for each in puzzles} == {expected}


def test_a_long_detour_marks_only_the_stretch_where_it_began():
    picture = picture_of([*range(40, 20, -1), *range(20, 45), *range(45, -1, -1)])
    assert (picture.wasted, picture.clean) == ((0, 0, 0, 0, 0, 50, 0, 0, 0, 0), 9)


@pytest.mark.parametrize("seed", range(10))
def test_every_wasted_move_is_in_some_stretch(seed):
    random = Random(seed)
    puzzle = DAILY_MODE.draw(random)
    positions = [puzzle.start]
    while positions[-1] != puzzle.goal:
        options = dict(legal_moves(puzzle, positions[-1]))
        slips = random.random() < 0.3
        move = random.choice(list(options)) if slips else best_move(puzzle, positions[-1])
        positions.append(options[move])
    assert sum(drawn(puzzle, positions).wasted) == len(positions) - 1 - DAILY_MODE.optimal > 0

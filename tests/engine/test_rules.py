from itertools import product

import pytest

from game.engine.puzzle import Puzzle, tower
from game.engine.rules import Illegal, legal_moves, play
from tests.engine.search import neighbours, positions

VARIANTS = [(3, "classic"), (4, "classic"), (3, "adjacent"), (3, "cyclic")]


@pytest.mark.parametrize(("pegs", "rule"), VARIANTS)
def test_exactly_the_moves_of_real_stacks_are_legal(pegs, rule):
    puzzle = tower(4, pegs, rule)
    for position in positions(4, puzzle.peg_names):
        outcomes = {a + b: play(puzzle, position, a + b) for a, b in product("ABCDE", repeat=2)}
        legal = {move: after for move, after in outcomes.items() if isinstance(after, str)}
        assert legal == neighbours(position, puzzle.peg_names, rule)
        assert legal == dict(legal_moves(puzzle, position))


@pytest.mark.parametrize(
    ("rule", "position", "move", "reason"),
    [
        ("classic", "CAA", "AC", Illegal.LARGER_ON_SMALLER),
        ("classic", "AAA", "BC", Illegal.EMPTY_PEG),
        ("classic", "AAA", "AA", Illegal.SAME_PEG),
        ("classic", "AAA", "AD", Illegal.NOT_ALLOWED),
        ("classic", "AAA", "DD", Illegal.NOT_ALLOWED),
        ("adjacent", "AAA", "AC", Illegal.NOT_ALLOWED),
        ("cyclic", "BAA", "BA", Illegal.NOT_ALLOWED),
    ],
)
def test_a_refusal_gives_its_reason(rule, position, move, reason):
    assert play(tower(3, rule=rule), position, move) is reason


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [(("AA", "C"), "same number"), (("AD", "CC"), "one of the pegs"), (("A", "B", 2), "from 3")],
)
def test_an_impossible_puzzle_is_refused(fields, complaint):
    with pytest.raises(ValueError, match=complaint):
        Puzzle(*fields)

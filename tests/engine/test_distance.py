import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.distance import best_move, moves_remaining, optimal_moves
from game.engine.modes import prepare_modes
from game.engine.puzzle import Puzzle, tower
from game.engine.rules import legal_moves, play
from tests.engine.search import distances_from, positions

pairs = st.integers(1, 64).flatmap(
    lambda disks: st.tuples(*[st.text("ABC", min_size=disks, max_size=disks)] * 2)
)


@pytest.mark.parametrize("disks", range(6))
def test_every_pair_of_positions_agrees_with_search(disks):
    for start in positions(disks):
        for goal, distance in distances_from(start).items():
            assert optimal_moves(Puzzle(start, goal)) == distance


@pytest.mark.parametrize(("pegs", "rule"), [(4, "classic"), (3, "adjacent"), (3, "cyclic")])
def test_the_other_rules_agree_with_search_from_every_position(pegs, rule):
    puzzle = tower(3, pegs, rule)
    for position in positions(3, puzzle.peg_names):
        searched = distances_from(position, puzzle.peg_names, rule)[puzzle.goal]
        assert moves_remaining(puzzle, position) == searched


@pytest.mark.parametrize(
    ("pegs", "rule", "published"),
    [
        pytest.param(3, "classic", [1, 3, 7, 15, 31, 63, 127, 255], id="OEIS A000225"),
        pytest.param(4, "classic", [1, 3, 5, 9, 13, 17, 25, 33], id="OEIS A007664"),
        pytest.param(3, "adjacent", [2, 8, 26, 80, 242], id="OEIS A024023"),
        pytest.param(3, "cyclic", [2, 7, 21, 59, 163], id="OEIS A005666"),
    ],
)
def test_towers_take_the_published_number_of_moves(pegs, rule, published):
    sizes = range(1, len(published) + 1)
    assert [optimal_moves(tower(disks, pegs, rule)) for disks in sizes] == published


@given(pairs)
def test_at_any_size_a_distance_is_one_more_than_the_nearest_neighbours(pair):
    puzzle = Puzzle(*pair)
    nearest = min(moves_remaining(puzzle, after) for _, after in legal_moves(puzzle, puzzle.start))
    assert optimal_moves(puzzle) == (0 if puzzle.start == puzzle.goal else nearest + 1)


@pytest.mark.parametrize(
    "puzzle", [tower(5), tower(5, 4), tower(4, rule="cyclic"), Puzzle("BBBA", "AAAB")]
)
def test_best_moves_solve_in_the_optimum(puzzle):
    position = puzzle.start
    for _ in range(optimal_moves(puzzle)):
        position = play(puzzle, position, best_move(puzzle, position))
    assert position == puzzle.goal


def test_practice_from_any_position_of_a_mode_needs_no_new_search(monkeypatch):
    prepare_modes()
    monkeypatch.setattr("game.engine.distance.distance_table", None)
    assert optimal_moves(Puzzle("ADDDDDDD", "DDDDDDDD", pegs=4)) == 1

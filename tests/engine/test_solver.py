from itertools import islice, permutations
from random import Random

import pytest

from game.engine.puzzle import Puzzle, tower
from game.engine.solver import TooHardError, solve
from tests.engine.search import distances_from, neighbours, positions
from tests.support.towers import position_after


def assert_solves_in(puzzle, optimal):
    route, position = solve(puzzle), puzzle.start
    moves = list(route.moves())
    for move in moves:
        position = neighbours(position, puzzle.peg_names, puzzle.rule)[move]
    assert (position, len(moves), route.length) == (puzzle.goal, optimal, optimal)


@pytest.mark.parametrize(
    ("pegs", "rule", "disks"),
    [("ABC", "classic", 4), ("ABC", "adjacent", 3), ("ABC", "cyclic", 3), ("ABCD", "classic", 2)],
)
def test_every_pair_of_positions_agrees_with_a_search(pegs, rule, disks):
    for start in positions(disks, pegs):
        for goal, optimal in distances_from(start, pegs, rule).items():
            assert_solves_in(Puzzle(start, goal, len(pegs), rule), optimal)


def test_four_peg_towers_take_the_published_number_of_moves():
    for disks, optimal in enumerate([1, 3, 5, 9, 13, 17, 25, 33, 41, 49], 1):
        for source, target in permutations("ABCD", 2):
            assert_solves_in(Puzzle(source * disks, target * disks, 4), optimal)
    assert_solves_in(tower(64, pegs=4), 18_433)


def test_any_offset_continues_the_same_route():
    route = solve(Puzzle("BCAAB", "ABCCA"))
    moves = list(route.moves())
    for offset in range(len(moves) + 2):
        assert list(route.moves(offset)) == moves[offset:]


def test_each_move_between_huge_positions_brings_the_goal_one_closer():
    random = Random(5)
    for _ in range(20):
        start, goal = ("".join(random.choices("ABC", k=64)) for _ in range(2))
        route = solve(Puzzle(start, goal))
        later = position_after(islice(route.moves(), 50), start)
        assert solve(Puzzle(later, goal)).length == route.length - 50


def test_a_played_four_peg_tower_is_solved_from_the_middle():
    moves = list(solve(tower(7, pegs=4)).moves())
    assert_solves_in(Puzzle(position_after(moves[:9], "A" * 7), "D" * 7, 4), 25 - 9)


@pytest.mark.parametrize(
    ("puzzle", "limit"),
    [
        (tower(65), "64 disks"),
        (tower(6, pegs=5), "10,000"),
        (Puzzle("BA" * 5, "D" * 10, 4), "10,000"),
    ],
)
def test_a_puzzle_beyond_a_limit_names_it(puzzle, limit):
    with pytest.raises(TooHardError, match=limit):
        solve(puzzle)

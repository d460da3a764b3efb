from collections import Counter
from random import Random

import pytest

from game.engine.distance import optimal_moves
from game.engine.scramble import draw_scramble, scramble
from tests.engine.search import distances_from, neighbours, positions


def must_move_twice(start, goal, optimum):
    """Whether no shortest solution takes the largest disk straight to its goal."""
    reached = {start}
    for _ in range(optimum):
        reached = {
            after
            for position in reached
            for after in neighbours(position).values()
            if after[-1] in (start[-1], goal[-1])
        }
    return goal not in reached


@pytest.mark.parametrize(("disks", "optimum"), [(3, 5), (4, 10), (5, 20), (6, 40), (7, 80)])
def test_the_optimum_is_fixed_and_the_largest_disk_has_to_move(disks, optimum):
    random = Random(disks)
    for _ in range(300):
        puzzle = scramble(disks, random)
        assert optimal_moves(puzzle) == optimum
        assert puzzle.start[-1] != puzzle.goal[-1]


def test_the_largest_disk_moves_twice_in_about_one_in_eight():
    random = Random(1)
    puzzles = [scramble(4, random) for _ in range(800)]
    assert 75 <= sum(must_move_twice(each.start, each.goal, 10) for each in puzzles) <= 125


@pytest.mark.parametrize("twice", [False, True])
def test_each_kind_is_drawn_uniformly(twice):
    kind = {
        (start, goal)
        for start in positions(4)
        for goal, distance in distances_from(start).items()
        if distance == 10 and start[-1] != goal[-1] and must_move_twice(start, goal, 10) == twice
    }
    random, expected = Random(2), 40
    draws = (draw_scramble(4, twice, random) for _ in range(expected * len(kind)))
    counts = Counter((each.start, each.goal) for each in draws)
    assert counts.keys() == kind
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    assert chi_squared < len(kind) + 4 * (2 * len(kind)) ** 0.5

"""A shortest solution of any puzzle that can be solved quickly."""

from collections.abc import Callable
from functools import partial

from game.engine.distance import distance_table, moves_remaining
from game.engine.puzzle import Position, Puzzle, tower
from game.engine.recursion import four_peg_route, three_peg_route, tower_route
from game.engine.route import Route
from game.engine.rules import legal_moves

MAX_DISKS = 64
MAX_SEARCHED_POSITIONS = 10_000
# The game keeps a table for each of its four-peg towers anyway.
MAX_PLAYED_FOUR_PEG_DISKS = 8


class TooHardError(ValueError):
    """The puzzle is beyond the solver's limits."""


def solve(puzzle: Puzzle) -> Route:
    """
    >>> route = solve(tower(64))
    >>> route.length, next(route.moves(offset=2**63 - 1))
    (18446744073709551615, 'AC')
    """
    disks = len(puzzle.start)
    if disks > MAX_DISKS:
        raise TooHardError(f"The limit is {MAX_DISKS} disks, and this puzzle has {disks}.")
    if puzzle.pegs == 3 and puzzle.rule == "classic":
        return three_peg_route(puzzle.start, puzzle.goal)

    four_pegs = puzzle.pegs == 4 and puzzle.rule == "classic"
    if len(set(puzzle.start)) == len(set(puzzle.goal)) == 1:
        if puzzle.pegs == 3:
            return tower_route(disks, puzzle.start[0], puzzle.goal[0], puzzle.rule)
        if four_pegs:
            return four_peg_route(disks, puzzle.start[0], puzzle.goal[0])

    if four_pegs and disks <= MAX_PLAYED_FOUR_PEG_DISKS and puzzle.goal == "D" * disks:
        return _descend(puzzle, partial(moves_remaining, tower(disks, pegs=4)))
    if puzzle.pegs**disks > MAX_SEARCHED_POSITIONS:
        raise TooHardError(
            f"This puzzle needs a search of {puzzle.pegs**disks:,} positions, "
            f"and the limit is {MAX_SEARCHED_POSITIONS:,}."
        )
    return _descend(puzzle, distance_table(puzzle).__getitem__)


def _descend(puzzle: Puzzle, distance: Callable[[Position], int]) -> Route:
    moves, position = [], puzzle.start
    while position != puzzle.goal:
        move, position = min(legal_moves(puzzle, position), key=lambda each: distance(each[1]))
        moves.append(move)
    return Route(*moves)

"""A shortest solution of any puzzle that can be solved quickly: by recursion, else by search."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TypeAlias

from game.engine.distance import distance_table, moves_remaining
from game.engine.puzzle import Move, Position, Puzzle, Rule, tower
from game.engine.rules import allowed_moves, legal_moves
from game.engine.three_pegs import route_lengths, third_peg

MAX_DISKS = 64
MAX_SEARCHED_POSITIONS = 10_000
# The game keeps a table for each of its four-peg towers anyway.
MAX_PLAYED_FOUR_PEG_DISKS = 8

Leg: TypeAlias = "Move | Route"


class TooHardError(ValueError):
    """The puzzle is beyond the solver's limits."""


class Route:
    """Moves and other routes, one after another. Shared branches let 2^64 moves fit in memory.

    >>> there = Route("AB", "BC")
    >>> route = Route(there, "CA", there)
    >>> route.length, list(route.moves(offset=2))
    (5, ['CA', 'AB', 'BC'])
    """

    __slots__ = ("legs", "length")

    def __init__(self, *legs: Leg) -> None:
        self.legs = legs
        self.length: int = sum(map(_length, legs))

    def moves(self, offset: int = 0) -> Iterator[Move]:
        """The moves from `offset` on. Whole legs are stepped over, so any offset is near."""
        waiting: list[Leg] = [self]
        while waiting:
            leg = waiting.pop()
            if offset and offset >= _length(leg):
                offset -= _length(leg)
            elif isinstance(leg, Route):
                waiting += leg.legs[::-1]
            else:
                yield leg


def _length(leg: Leg) -> int:
    return leg.length if isinstance(leg, Route) else 1


def solve(puzzle: Puzzle) -> Route:
    """
    >>> route = solve(tower(64))
    >>> route.length, next(route.moves(offset=2**63 - 1))
    (18446744073709551615, 'AC')
    """
    disks = len(puzzle.start)
    if disks > MAX_DISKS:
        raise TooHardError(f"The limit is {MAX_DISKS} disks, and this puzzle has {disks}.")
    if puzzle.is_plain:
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


@cache
def tower_route(disks: int, source: str, target: str, rule: Rule = "classic") -> Route:
    """A whole tower from one of three pegs to another.

    >>> list(tower_route(2, "A", "C").moves())
    ['AB', 'AC', 'BC']
    >>> [tower_route(5, "A", "C", rule).length for rule in ("classic", "adjacent", "cyclic")]
    [31, 242, 163]
    """
    if disks == 0 or source == target:
        return Route()
    spare = third_peg(source, target)

    def smaller(start: str, end: str) -> Route:
        return tower_route(disks - 1, start, end, rule)

    if source + target in allowed_moves(3, rule):
        return Route(smaller(source, spare), source + target, smaller(spare, target))
    # The largest disk must stop on the spare peg, and the others make way for both of its moves.
    return Route(
        smaller(source, target),
        source + spare,
        smaller(target, source),
        spare + target,
        smaller(source, target),
    )


@cache
def four_peg_route(disks: int, source: str, target: str) -> Route:
    """Frame-Stewart: park some disks, move the rest on the other three pegs, fetch the parked ones.

    >>> [four_peg_route(disks, "A", "D").length for disks in range(1, 9)]
    [1, 3, 5, 9, 13, 17, 25, 33]
    """
    if disks == 0 or source == target:
        return Route()
    parking, spare = (peg for peg in "ABCD" if peg not in (source, target))
    routes = (
        Route(
            four_peg_route(parked, source, parking),
            _on_three_of_four(disks - parked, source, spare, target),
            four_peg_route(parked, parking, target),
        )
        for parked in range(disks)
    )
    return min(routes, key=lambda route: route.length)


@cache
def _on_three_of_four(disks: int, source: str, spare: str, target: str) -> Route:
    if disks == 0:
        return Route()
    return Route(
        _on_three_of_four(disks - 1, source, target, spare),
        source + target,
        _on_three_of_four(disks - 1, spare, source, target),
    )


def three_peg_route(start: Position, goal: Position) -> Route:
    """Between any two positions under the classic rule.

    >>> list(three_peg_route("BBA", "AAB").moves())
    ['AC', 'BC', 'BA', 'CA', 'CB']
    """
    if start == goal:
        return Route()
    source, target = start[-1], goal[-1]
    smaller, smaller_goal = start[:-1], goal[:-1]
    if source == target:
        return three_peg_route(smaller, smaller_goal)
    spare = third_peg(source, target)
    once, twice = route_lengths(start, goal)
    if once <= twice:
        return Route(_gather(smaller, spare), source + target, _spread(spare, smaller_goal))
    return Route(
        _gather(smaller, target),
        source + spare,
        tower_route(len(smaller), target, source),
        spare + target,
        _spread(source, smaller_goal),
    )


def _gather(position: Position, peg: str) -> Route:
    """From a position to a tower on `peg`."""
    position = position.rstrip(peg)
    if not position:
        return Route()
    smaller, source = position[:-1], position[-1]
    spare = third_peg(source, peg)
    return Route(_gather(smaller, spare), source + peg, tower_route(len(smaller), spare, peg))


def _spread(peg: str, position: Position) -> Route:
    """From a tower on `peg` to a position."""
    position = position.rstrip(peg)
    if not position:
        return Route()
    smaller, target = position[:-1], position[-1]
    spare = third_peg(peg, target)
    return Route(tower_route(len(smaller), peg, spare), peg + target, _spread(spare, smaller))

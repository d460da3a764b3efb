"""Shortest routes that recursion finds without a search."""

from functools import cache

from game.engine.puzzle import Position, Rule
from game.engine.route import Route
from game.engine.rules import allowed_moves
from game.engine.three_pegs import route_lengths, third_peg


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

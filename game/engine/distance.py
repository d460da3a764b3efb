"""The exact number of moves to a puzzle's goal: by formula where there is one, else by table."""

from collections.abc import Mapping
from functools import cache

from game.engine import three_pegs
from game.engine.puzzle import Move, Position, Puzzle, Rule
from game.engine.rules import allowed_moves, legal_moves


def optimal_moves(puzzle: Puzzle) -> int:
    """The length of a shortest solution: 2^n - 1 for a tower of n disks.

    >>> from game.engine.puzzle import tower
    >>> optimal_moves(tower(10))
    1023
    """
    return moves_remaining(puzzle, puzzle.start)


def moves_remaining(puzzle: Puzzle, position: Position) -> int:
    """The fewest moves from a position to the goal.

    Off three classic pegs, the first call for a goal searches every position and keeps the table.

    >>> from game.engine.puzzle import tower
    >>> moves_remaining(tower(3), "BBC"), moves_remaining(tower(3, pegs=4), "AAA")
    (3, 5)
    """
    if puzzle.is_plain:
        return three_pegs.distance(position, puzzle.goal)
    return _kept_table(puzzle.goal, puzzle.pegs, puzzle.rule)[position]


def best_move(puzzle: Puzzle, position: Position) -> Move:
    """The first move of a shortest way to the goal, from a position that is not the goal."""
    if puzzle.is_plain:
        disk, to = three_pegs.aims(position, puzzle.goal)[-1]
        return position[disk - 1] + to
    # Of equal moves the largest disk's, so that no disk is said to wait when its way is clear.
    moves = sorted(legal_moves(puzzle, position), key=lambda each: -position.index(each[0][0]))
    return min(moves, key=lambda each: moves_remaining(puzzle, each[1]))[0]


def distance_table(puzzle: Puzzle) -> Mapping[Position, int]:
    """Every position's distance to the goal, by breadth-first search backwards from it."""
    moves = [(move[0], move[1]) for move in allowed_moves(puzzle.pegs, puzzle.rule)]
    distances = {puzzle.goal: 0}
    queue = [puzzle.goal]
    for position in queue:
        for source, target in moves:
            # Take back a move. Written out, because `play` is too slow for this loop.
            smaller, found, larger = position.partition(target)
            if found and source not in smaller:
                before = smaller + source + larger
                if before not in distances:
                    distances[before] = distances[position] + 1
                    queue.append(before)
    return distances


@cache
def _kept_table(goal: Position, pegs: int, rule: Rule) -> Mapping[Position, int]:
    return distance_table(Puzzle(goal, goal, pegs, rule))

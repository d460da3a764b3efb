"""Scrambles: a random start and goal on three pegs, a fixed number of moves apart."""

from random import Random

from game.engine.puzzle import Position, Puzzle
from game.engine.three_pegs import route_lengths, third_peg

# The share of scrambles in which the largest disk must move twice.
TWICE_SHARE = 1 / 8


def scramble_optimum(disks: int) -> int:
    """
    >>> [scramble_optimum(disks) for disks in (3, 4, 5, 6, 7)]
    [5, 10, 20, 40, 80]
    """
    return 5 << (disks - 3)


def scramble(disks: int, random: Random) -> Puzzle:
    return draw_scramble(disks, random.random() < TWICE_SHARE, random)


def draw_scramble(disks: int, twice: bool, random: Random) -> Puzzle:
    """Uniformly, one of the scrambles whose largest disk must move twice, or need not.

    A solution gathers the smaller disks, gets the largest across, and spreads them out again.
    This chooses how the moves divide between gathering and spreading, then positions to match.
    """
    longest = (1 << (disks - 1)) - 1
    free = scramble_optimum(disks) - (longest + 2 if twice else 1)
    splits = [(n, free - n) for n in range(longest + 1) if 0 <= free - n <= longest]
    # Each bit of a distance is a disk that can be on either of two pegs.
    weights = [1 << (gather.bit_count() + spread.bit_count()) for gather, spread in splits]
    while True:
        source, target, spare = random.sample("ABC", 3)
        [(gather, spread)] = random.choices(splits, weights)
        start = _position_at(gather, target if twice else spare, disks - 1, random) + source
        goal = _position_at(spread, source if twice else spare, disks - 1, random) + target
        moving_once, moving_twice = route_lengths(start, goal)
        if (moving_twice < moving_once) == twice:
            return Puzzle(start, goal)


def _position_at(distance: int, peg: str, disks: int, random: Random) -> Position:
    """Uniformly, a position that is this many moves from a tower on `peg`."""
    position = ""
    for disk in reversed(range(disks)):
        if distance >> disk & 1:
            elsewhere = random.choice("ABC".replace(peg, ""))
            position, peg = elsewhere + position, third_peg(elsewhere, peg)
        else:
            position = peg + position
    return position

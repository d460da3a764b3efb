"""How much sense a reading makes, before the pegs or the number of disks are known.

The tower is taken to stand on the first peg moved from, and to have as many disks as are taken.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TypeAlias

Pairs: TypeAlias = Sequence[tuple[str, str]]


def legal_share(moves: Pairs) -> float:
    return sum(_replay(moves)[0]) / len(moves)


def legal_run(moves: Pairs) -> int:
    """How many moves come before the first illegal one.

    >>> legal_run([("A", "B"), ("A", "C"), ("A", "C"), ("B", "C")])
    2
    """
    return [*_replay(moves)[0], False].index(False)


def is_solution(moves: Pairs, least_disks: int) -> bool:
    legal, towers = _replay(moves)
    return all(legal) and len(towers) == 1 and len(towers[0]) >= least_disks


def start_votes(sources: Sequence[str]) -> Counter[str]:
    """In a shortest solution, moves 1, 2, 4, 8 and so on all leave the starting peg."""
    return Counter(sources[2**n - 1] for n in range(len(sources).bit_length()))


def _replay(moves: Pairs) -> tuple[list[bool], list[list[int]]]:
    """Whether each move is legal, and the piles that are left."""
    piles: dict[str, list[int]] = defaultdict(list)
    legal, taken = [], 0
    for source, target in moves:
        origin, pile = piles[source], piles[target]
        if not origin and source == moves[0][0]:
            origin.append(taken := taken + 1)
        legal.append(bool(origin) and (not pile or origin[-1] < pile[-1]))
        if origin:
            pile.append(origin.pop())
    return legal, [pile for pile in piles.values() if pile]

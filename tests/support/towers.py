"""Solutions written apart from the engine that they are used to test."""

from tests.engine.search import neighbours


def solution(disks, source="A", spare="B", target="C"):
    if not disks:
        return []
    return [
        *solution(disks - 1, source, target, spare),
        source + target,
        *solution(disks - 1, spare, source, target),
    ]


def position_after(moves, start):
    for source, target in moves:
        start = start.replace(source, target, 1)
    return start


# Three disks in 8 moves: the first move is made in two steps.
DETOUR = ["AB", "BC", *solution(3)[1:]]


def shortest_solution(puzzle, position=None):
    """For a puzzle as the server sends it."""
    pegs, rule = "ABCD"[: puzzle["pegs"]], puzzle["rule"]
    paths, queue = {position or puzzle["start"]: []}, [position or puzzle["start"]]
    for before in queue:
        for move, after in neighbours(before, pegs, rule).items():
            if after not in paths:
                paths[after] = [*paths[before], move]
                queue.append(after)
    return paths[puzzle["goal"]]

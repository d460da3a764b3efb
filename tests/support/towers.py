"""The textbook solution, written apart from the engine that it is used to test."""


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

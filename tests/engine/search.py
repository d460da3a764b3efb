"""Breadth-first search over pegs as real stacks, sharing no code with the engine."""

from itertools import product

PERMITTED = {
    "classic": lambda move: True,
    "adjacent": lambda move: move in ("AB", "BA", "BC", "CB"),
    "cyclic": lambda move: move in ("AB", "BC", "CA"),
}


def positions(disks, pegs="ABC"):
    return ["".join(each) for each in product(pegs, repeat=disks)]


def neighbours(position, pegs="ABC", rule="classic"):
    stacks = {peg: [disk for disk, at in enumerate(position) if at == peg] for peg in pegs}
    found = {}
    for source, target in product(pegs, pegs):
        if source != target and stacks[source] and PERMITTED[rule](source + target):
            disk = min(stacks[source])
            if all(disk < other for other in stacks[target]):
                found[source + target] = position[:disk] + target + position[disk + 1 :]
    return found


def distances_from(start, pegs="ABC", rule="classic"):
    distances, queue = {start: 0}, [start]
    for position in queue:
        for after in neighbours(position, pegs, rule).values():
            if after not in distances:
                distances[after] = distances[position] + 1
                queue.append(after)
    return distances

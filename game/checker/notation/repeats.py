"""Splits a line that holds many moves, by the way its wording repeats."""

from collections.abc import Iterator

from game.checker.notation.vocabulary import MOVE


def split_repeats(
    gaps: list[str], values: list[str], kinds: str
) -> Iterator[tuple[list[str], list[str]]]:
    """The gaps and values of each repeat, and of whatever lies between them.

    >>> gaps = ["", ":", "->", ",", "->", ",", "->"]
    >>> ["".join(run) for _, run in split_repeats(gaps, [*"2ABACBC"], "9aaaaaa")]
    ['2', 'AB', 'AC', 'BC']
    """
    # A link is what stands between two neighbouring values, and what kind each is.
    links = list(zip(kinds, gaps[1:], kinds[1:], strict=False))
    period, start = _rhythm(links, values)
    if period and (len(values) - start) % period and MOVE & set(gaps[start + 1].split()):
        start += 1
    done, index = 0, start
    while period and index + period <= len(values):
        end = index + period
        if links[index : end - 1] != links[start : start + period - 1]:
            index += 1
            continue
        if done < index:
            yield gaps[done:index], values[done:index]
        # The first move may follow a prompt or a bracket, so all open as the second does.
        yield [gaps[start + period], *gaps[index + 1 : end]], values[index:end]
        done = index = end
    if done < len(values):
        yield gaps[done:], values[done:]


def _rhythm(links: list[tuple[str, str, str]], values: list[str]) -> tuple[int, int]:
    """How many values make one move, and where the first begins. Zero if nothing repeats."""
    if len(values) < 4:
        return 0, 0
    if len(set(links)) == 1 and links[0][0] == "9":
        return _rhythm_of_numbers(values)
    if len(set(links)) == 1 and len(values) < 6 and len(set(values)) > 3:
        return 0, 0
    for period in range(2, min(6, len(values) // 2) + 1):
        echoes = [one == other for one, other in zip(links, links[period:], strict=False)]
        if sum(echoes) > 0.6 * len(echoes):
            start = echoes.index(True)
            # A move has two pegs of one kind, so "D1: T1 -> T3" is not three moves.
            if period == 2 and not links[start][1] and links[start][::2] == ("a", "9"):
                continue
            # Numbers in a row, after a label, are the disks on a peg.
            in_a_row = len(set(links[start : start + period])) == 1 and links[start][0] == "9"
            return (0, 0) if in_a_row else (period, start)
    return 0, 0


def _rhythm_of_numbers(values: list[str]) -> tuple[int, int]:
    """With no wording to go by: a move ends in two different pegs, and a count may come first."""
    for period in (2, 3):
        start = len(values) % period
        sources, targets = (values[start + period - back :: period] for back in (2, 1))
        same = sum(one == other for one, other in zip(sources, targets, strict=True))
        counted = values[:start] in ([], [str(len(sources))])
        if counted and len({*sources, *targets}) <= 3 and 4 * same + 2 < len(sources):
            return period, start
    return 0, 0

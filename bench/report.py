"""What a measurement is given, and the Markdown table that it adds rows to."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from bench.versions import Version


@dataclass(frozen=True)
class Options:
    rounds: int
    seconds: float
    racers: int
    players: int
    soak_seconds: float
    against: Sequence[Version]


@dataclass(frozen=True)
class Row:
    measure: str
    ours: str
    other: str = ""
    ratio: str = ""
    must: str = ""
    aim: str = ""

    def __str__(self) -> str:
        return f"| {' | '.join(vars(self).values())} |"


HEADER = f"{Row('Measure', 'Ours', 'Compared with', 'Ratio', 'Must', 'Aim')}\n{Row(*['---'] * 6)}"


def figure(rounds: Iterable[float], unit: str) -> str:
    """The median, and the range.

    >>> figure([210, 1_400, 190], "µs"), figure([4.26], "ms")
    ('210 µs (190 to 1,400)', '4.3 ms')
    """
    values = sorted(rounds)
    low, middle, high = (
        f"{value:,.{int(value < 100)}f}" for value in (values[0], median(values), values[-1])
    )
    return f"{middle} {unit}" + (f" ({low} to {high})" if len(values) > 1 else "")


def ratio(ours: Iterable[float], other: Iterable[float]) -> str:
    divisor = median(other)
    return f"{median(ours) / divisor:.2f}×" if divisor else "n/a"


def comparison(
    measure: str, unit: str, ours: Sequence[float], name: str, other: Sequence[float], *targets: str
) -> Row:
    compared = f"{name}: {figure(other, unit)}"
    return Row(measure, figure(ours, unit), compared, ratio(ours, other), *targets)


def note(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)

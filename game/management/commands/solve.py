from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import islice
from typing import Any, get_args

from django.core.management import CommandError

from game.engine.puzzle import Position, Puzzle, Rule
from game.engine.solver import MAX_DISKS, Route, TooHardError, solve
from game.management.standalone import StandaloneCommand

PIECES_PER_WRITE = 256


class Command(StandaloneCommand):
    help = "Print the shortest solution for a tower of N disks, one move a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("disks", metavar="N", type=int, help=f"from 0 to {MAX_DISKS}")
        parser.add_argument("--from", dest="source", metavar="PEG", default="A", help="default A")
        parser.add_argument("--to", dest="target", metavar="PEG", help="default the last peg")
        parser.add_argument("--pegs", type=int, choices=(3, 4), default=3, help="default 3")
        parser.add_argument(
            "--rule",
            choices=get_args(Rule),
            default="classic",
            help="adjacent: between neighbouring pegs only; cyclic: only A to B to C to A",
        )
        form = parser.add_mutually_exclusive_group()
        form.add_argument("--count", action="store_true", help="print only the number of moves")
        form.add_argument("--draw", action="store_true", help="draw the towers after each move")
        form.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        puzzle = _puzzle(*(options[name] for name in ("disks", "source", "target", "pegs", "rule")))
        try:
            route = solve(puzzle)
        except TooHardError as error:
            raise CommandError(error, returncode=2) from None
        if options["count"]:
            self.stdout.write(str(route.length))
            return
        pieces = _as_json(route) if options["json"] else _as_text(puzzle, route, options["draw"])
        while text := "".join(islice(pieces, PIECES_PER_WRITE)):
            self.stdout.write(text, ending="")


def _puzzle(disks: int, source: str, target: str | None, pegs: int, rule: Rule) -> Puzzle:
    names = list("ABCD"[:pegs])
    source, target = source.upper(), (target or names[-1]).upper()
    if not 0 <= disks <= MAX_DISKS:
        raise CommandError(f"N must be from 0 to {MAX_DISKS}.", returncode=2)
    if source not in names or target not in names:
        raise CommandError(f"--from and --to must be among {', '.join(names)}.", returncode=2)
    if source == target:
        raise CommandError(f"--from and --to must differ, but both are {source}.", returncode=2)
    return Puzzle(source * disks, target * disks, pegs, rule)


def _as_text(puzzle: Puzzle, route: Route, pictures: bool) -> Iterator[str]:
    position = puzzle.start
    if pictures:
        yield _draw(position, puzzle.peg_names) + "\n\n"
    for move in route.moves():
        source, target = move[0], move[1]
        yield f"move {position.index(source) + 1} from {source} to {target}\n"
        position = position.replace(source, target, 1)
        if pictures:
            yield _draw(position, puzzle.peg_names) + "\n\n"


def _draw(position: Position, pegs: str) -> str:
    """
    >>> print(_draw("CA", "ABC"))
      |     |     |
    ==|==   |    =|=
      A     B     C
    """
    disks = len(position)
    columns = []
    for peg in pegs:
        sizes = [size for size, at in enumerate(position, 1) if at == peg]
        shapes = [f"{'=' * size}|{'=' * size}" for size in [0] * (disks - len(sizes)) + sizes]
        columns.append([shape.center(2 * disks + 1) for shape in (*shapes, peg)])
    return "\n".join(" ".join(row).rstrip() for row in zip(*columns, strict=True))


def _as_json(route: Route) -> Iterator[str]:
    """Written piece by piece, because the whole may never fit in memory."""
    yield f'{{"optimal": "{route.length}", "moves": ['
    for index, move in enumerate(route.moves()):
        yield f'{", " if index else ""}"{move}"'
    yield "]}\n"

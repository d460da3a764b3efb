"""Replays a printed move list and gives the verdict."""

from dataclasses import replace
from itertools import islice

from game.checker.notation.plausibility import is_solution
from game.checker.notation.reader import MoveList, read_moves
from game.checker.notation.selection import WrittenMove
from game.checker.report import (
    Replay,
    Report,
    SkippedLine,
    UnreadableError,
    Verdict,
    counted,
    excerpt,
)
from game.checker.task import Options, Task
from game.engine.puzzle import Position, tower
from game.engine.rules import Illegal, play
from game.engine.solver import MAX_DISKS, tower_route
from game.engine.three_pegs import moves_to_gather

SKIPPED_LINES_SHOWN = 20
# A long text is given up if its two ends hold too few moves, or more wordings than a program has.
END_CHARACTERS = 20_000
FEWEST_MOVES_AT_ENDS = 7
MOST_WORDINGS_AT_ENDS = 600


class BadOptionError(ValueError):
    pass


def verify(text: str, options: Options, max_moves: int, with_replay: bool = False) -> Report:
    """
    >>> verify("A->B, A->C, B->C", Options(), 100).verdict
    'optimal'
    >>> verify("disk 1 from A to B\\ndisk 1 from A to C", Options(), 100).message
    'Move 2, on line 2, is illegal: disk 1 is on B, not A.'
    """
    _check(options)
    if _is_hopeless(text, options):
        return Report(
            "unreadable",
            f"The first and last {END_CHARACTERS:,} characters do not look like a move list. "
            "If your pegs have unusual names, give them with --pegs.",
        )
    found = read_moves(text, max_moves, options.pegs)
    try:
        _refuse_unreadable(found, options)
        task = Task(found, options)
        report = replace(_play_through(found, task), reading=[*_first_move(found), *task.notes])
        if with_replay:
            moves = task.moves[: report.move_number]
            lines = [move.line for move in found.moves[: len(moves)]]
            report = replace(report, replay=Replay(task.start, task.peg_names, moves, lines))
    except UnreadableError as error:
        report = Report("unreadable", str(error), line=error.line)
    shown = found.skipped[:SKIPPED_LINES_SHOWN]
    skipped = [SkippedLine(number, excerpt(found.lines[number - 1])) for number in shown]
    return replace(report, skipped=skipped, skipped_count=len(found.skipped))


def _check(options: Options) -> None:
    if options.disks is not None and not 0 <= options.disks <= MAX_DISKS:
        raise BadOptionError(f"The number of disks must be from 0 to {MAX_DISKS}.")
    names = {name.lower() for name in options.pegs if name.isalpha() or name.isdecimal()}
    if options.pegs and not len(names) == len(options.pegs) == 3:
        raise BadOptionError("Name three different pegs, each with one word or number.")


def _is_hopeless(text: str, options: Options) -> bool:
    """Moves repeat a few lines and are quick to read. Other text is slow, so try a little first."""
    text = text.strip()
    if len(text) < 5 * END_CHARACTERS:
        return False
    ends = f"{text[:END_CHARACTERS]}\n{text[-END_CHARACTERS:]}"
    found = read_moves(ends, len(ends), options.pegs)
    return len(found.moves) < FEWEST_MOVES_AT_ENDS or found.wordings > MOST_WORDINGS_AT_ENDS


def _refuse_unreadable(found: MoveList, options: Options) -> None:
    if number := found.damaged:
        raise UnreadableError(
            f"Line {number} looks like a move, but cannot be read like the others: "
            f'"{excerpt(found.lines[number - 1])}".',
            number,
        )
    if not found.moves and (found.skipped or options.disks != 0):
        raise UnreadableError(
            'No moves were found. A move names two pegs, as in "A to C", "1 3" or "left -> right". '
            "If your pegs have unusual names, give them with --pegs.",
            next(iter(found.skipped), None),
        )


def _first_move(found: MoveList) -> list[str]:
    return [
        f'Line {line}, "{excerpt(found.lines[line - 1])}", gives the first move: '
        f"{'the top disk' if disk is None else f'disk {disk}'} "
        f"from {excerpt(source)} to {excerpt(target)}."
        for line, source, target, disk in found.moves[:1]
    ]


def _play_through(found: MoveList, task: Task) -> Report:
    puzzle, position = tower(task.disks), task.start * task.disks
    optimal = 0 if task.to == task.start else 2**task.disks - 1
    facts = Report("illegal", "", len(task.moves), optimal, disks=task.disks, to=task.to)
    for index, (move, disk) in enumerate(zip(task.moves, task.numbers, strict=True)):
        after = play(puzzle, position, move)
        if isinstance(after, Illegal) or disk not in (None, position.find(move[0]) + 1):
            written = found.moves[index]
            reason = _why_illegal(task, position, move, disk, written)
            message = f"Move {index + 1:,}, on line {written.line:,}, is illegal: {reason}."
            # Either the program mixes up its pegs, or its wording names the target first.
            if is_solution([(each.target, each.source) for each in found.moves], least_disks=2):
                message += (
                    " Read with source and target exchanged, the list is a solution. "
                    'If that is what you meant, print each move as "from A to C".'
                )
            return replace(facts, message=message, move_number=index + 1, line=written.line)
        position = after
    others = "CBA".replace(task.start, "")
    to = task.to or min(others, key=lambda peg: moves_to_gather(position, peg))
    verdict, message = _outcome(task, position, to, optimal)
    return replace(facts, verdict=verdict, message=message, to=to)


def _why_illegal(
    task: Task, position: Position, move: str, disk: int | None, written: WrittenMove
) -> str:
    source, target = move[0], move[1]
    if "?" in move:
        stray = written.source if source == "?" else written.target
        return f"there is no peg {excerpt(stray)}; the three pegs are {', '.join(task.peg_names)}"
    top = position.find(source) + 1
    if disk is not None and disk != top:
        if not 1 <= disk <= task.disks:
            return f"there is no disk {disk} in a tower of {task.disks}"
        if position[disk - 1] != source:
            return f"disk {disk} is on {task.name(position[disk - 1])}, not {task.name(source)}"
        return f"disk {disk} is under disk {top}"
    if source == target:
        return f"it goes from {task.name(source)} to the same peg"
    if not top:
        return f"there is no disk on {task.name(source)}"
    under = position.find(target) + 1
    return f"disk {top} cannot go on the smaller disk {under}, on {task.name(target)}"


def _outcome(task: Task, position: Position, to: str, optimal: int) -> tuple[Verdict, str]:
    moves = counted(len(task.moves), "move")
    journey = f"{counted(task.disks, 'disk')} from {task.name(task.start)} to {task.name(to)}"
    if remaining := moves_to_gather(position, to):
        if len(set(position)) == 1 and position[0] != task.start:
            ended = task.name(position[0])
            return (
                "wrong_peg",
                f"Every move is legal, but the tower ends on {ended}, not {task.name(to)}.",
            )
        return "unfinished", (
            f"Every move is legal, but the list stops after {moves}. "
            f"Getting {journey} needs at least {remaining:,} more."
        )
    if len(task.moves) == optimal:
        return "optimal", f"{journey} in {moves}, the fewest possible."
    shortest = islice(tower_route(task.disks, task.start, to).moves(), len(task.moves))
    same = [one == other for one, other in zip(task.moves, shortest, strict=False)]
    return "solved", (
        f"{journey} in {moves}, but {optimal:,} would do. "
        f"The first detour is move {[*same, False].index(False) + 1:,}."
    )

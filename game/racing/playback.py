"""Where opponents' scripts have got to. The stored attempt changes only when it closes."""

from dataclasses import replace

from game.racing.attempt import Attempt, Board, Result, Status, Unranked
from game.racing.race import Race
from game.racing.script import played_by, positions_of


def boards_of(race: Race, attempt: Attempt) -> list[Board]:
    """An opponent's board after each of its moves."""
    script = attempt.script or ()
    steps = enumerate(zip(script, positions_of(script, race.puzzle), strict=True), start=1)
    return [Board(position, seq, t, race.starts_at) for seq, ((_, t), position) in steps]


def finishes_ahead(race: Race) -> dict[str, int]:
    """When each opponent that is still playing will finish, by player id."""
    scripts = {key: race.attempts[key].script for key in race.playing}
    return {key: race.starts_at + script[-1][1] for key, script in scripts.items() if script}


def play_until(race: Race, instant: int) -> Race:
    """Finish the opponents that are done by then, and stop those that were closed."""
    done = [key for key, at in finishes_ahead(race).items() if at <= instant]
    race = race.closing(done, Status.SOLVED)
    for attempt in race.attempts.values():
        if attempt.status is not Status.PLAYING and len(attempt.script or ()) > attempt.board.seq:
            race = race.with_attempt(_stopped(race, attempt, instant))
    return race


def play_out(race: Race) -> Race:
    """Skip to the time limit: nobody need wait for an opponent whose time is already known."""
    if race.ends_at is None:
        return race
    too_slow = [key for key, at in finishes_ahead(race).items() if at > race.ends_at]
    return play_until(race.closing(too_slow, Status.TIMED_OUT), race.ends_at)


def result_of(board: Board) -> Result:
    assert board.began_at is not None
    return Result(board.seq, board.t, board.began_at + board.t, False, Unranked.OPPONENT)


def _stopped(race: Race, attempt: Attempt, instant: int) -> Attempt:
    attempt = replace(attempt, script=played_by(attempt.script or (), instant - race.starts_at))
    board = [attempt.board, *boards_of(race, attempt)][-1]
    solved = attempt.status is Status.SOLVED
    return replace(attempt, board=board, result=result_of(board) if solved else None)

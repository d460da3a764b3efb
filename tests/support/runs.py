"""Runs played through the services, for tests that need results but no server."""

from game import clock, models
from game.engine.modes import MODES
from game.queries.runs import read_run
from game.racing import commands
from game.racing.moves import Claim, judge
from game.services.moves import commit_finish, commit_moves
from game.services.rooms import change_room, create_room
from game.web.identity import SESSION_KEY
from tests.support.towers import solution


def act_as(client, player):
    session = client.session
    session[SESSION_KEY] = player.id
    session.save()


def begin_solo(player, mode="classic-3"):
    """The room's code and the attempt's id."""
    code, now = create_room(player, MODES[mode], solo=True), clock.now_ms()
    room = change_room(code, lambda room: commands.start(room, player.id, now), now)
    return code, room.race.attempts[player.id].id


def advance(code, player, attempt_id, moves, time_ms=5_000):
    """These moves, evenly spaced over this time, judged but not committed."""
    run, _ = read_run(code, player.id, attempt_id, [])
    now = clock.now_ms()
    claims = [
        Claim(attempt_id, run.board.seq + n, move, time_ms * n // len(moves), None, now)
        for n, move in enumerate(moves, 1)
    ]
    return judge(run, claims, {}).advance


def play(code, player, attempt_id, moves, time_ms=5_000):
    judged = advance(code, player, attempt_id, moves, time_ms)
    assert commit_finish(code, player.id, judged) if judged.solved_at else commit_moves([judged])


def solve(player, time_ms=5_000, moves=None, mode="classic-3"):
    code, attempt_id = begin_solo(player, mode)
    play(code, player, attempt_id, moves or solution(MODES[mode].disks), time_ms)
    return models.Result.objects.get(pk=attempt_id)

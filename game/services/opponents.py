"""Seating computers and ghosts. Each is a player of its own, in one room only."""

from django.db import transaction

from game import clock, models
from game.queries.replays import Replay
from game.racing import commands
from game.racing.attempt import Player, PlayerKind
from game.racing.opponents import LEVELS, Computer
from game.racing.room import Room
from game.services.rooms import change_room, create_room


def add_computer(code: str, host_id: str, level: int) -> None:
    computer = Computer(level)

    def seat(room: Room) -> Room:
        # One that was removed comes back, so that adding and removing cannot grow a room for ever.
        gone = (each for each in room.members.values() if not each.present)
        player = next((each.player for each in gone if each.opponent == computer), None)
        player = player or _new_opponent(f"{LEVELS[level].name} Bot", PlayerKind.COMPUTER)
        return commands.add_opponent(room, host_id, player, computer)

    change_room(code, seat)


def create_ghost_room(host: models.Player, replay: Replay) -> str:
    ghost, original = replay.as_ghost(), replay.attempt.player
    with transaction.atomic():
        code = create_room(host, replay.mode, solo=False)
        player = _new_opponent(original.name, PlayerKind.GHOST, original)
        change_room(code, lambda room: commands.add_opponent(room, host.id, player, ghost))
    return code


def _new_opponent(name: str, kind: PlayerKind, ghost_of: models.Player | None = None) -> Player:
    row = models.Player.objects.create(
        name=name, opponent_kind=kind, ghost_of=ghost_of, seen_at=clock.now_ms()
    )
    return Player(row.id, name, kind)

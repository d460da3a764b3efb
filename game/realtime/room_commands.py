"""Turns a client's message into a command for the room's state machine."""

from functools import partial

from game import clock
from game.engine.modes import MODES
from game.racing import commands
from game.racing.room import Room
from game.realtime import protocol
from game.services.opponents import add_computer
from game.services.rooms import change_room
from game.services.solo import start_practice

_PLAIN = {
    "ready": commands.vote_for_rematch,
    "resign": commands.resign,
    "leave": commands.leave,
    "end": commands.end_race,
}


def obey(code: str, player_id: str, message: protocol.RoomMessage) -> None:
    match message:
        case protocol.AddComputer():
            add_computer(code, player_id, message.level)
        case protocol.Start(retry=protocol.Retry(attempt=attempt_id, seq=seq)):
            start_practice(code, player_id, attempt_id, seq, message.key)
        case _:
            change_room(code, partial(_apply, player_id, message))


def _apply(player_id: str, message: protocol.RoomCommand, room: Room) -> Room:
    match message:
        case protocol.Start(mode=mode, key=key):
            chosen = MODES[mode] if mode else None
            return commands.start(room, player_id, clock.now_ms(), chosen, key)
        case protocol.SetMode():
            return commands.set_mode(room, player_id, MODES[message.mode])
        case protocol.SitOut():
            return commands.sit_out(room, player_id, message.sitting_out)
        case protocol.Lock():
            return commands.lock(room, player_id, message.locked)
        case protocol.Casual():
            return commands.set_casual(room, player_id, message.casual)
        case protocol.Remove():
            return commands.remove(room, player_id, message.player_id)
        case protocol.Plain():
            return _PLAIN[message.type](room, player_id)

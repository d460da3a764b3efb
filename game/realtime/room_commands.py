"""Turns a client's message into a command for the room's state machine."""

from game import clock
from game.engine.modes import MODES
from game.racing import commands
from game.racing.room import Room
from game.realtime import protocol
from game.services.rooms import change_room

_PLAIN = {
    "ready": commands.vote_for_rematch,
    "resign": commands.resign,
    "leave": commands.leave,
    "end": commands.end_race,
}


def obey(code: str, player_id: str, message: protocol.RoomMessage) -> None:
    change_room(code, lambda room: _apply(room, player_id, message))


def _apply(room: Room, player_id: str, message: protocol.RoomMessage) -> Room:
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
        case protocol.Remove():
            return commands.remove(room, player_id, message.player_id)
        case protocol.Plain():
            return _PLAIN[message.type](room, player_id)

"""What a race leaves behind in its room: wins, points, the next sizes and the next kind."""

from dataclasses import replace

from game.racing import handicap
from game.racing.handicap import Handicap
from game.racing.race import Race
from game.racing.room import Room
from game.racing.series import with_race


def after_race(room: Room, race: Race, now: int) -> Room:
    """Call it once, as the race finishes."""
    if len(race.attempts) > 1:
        winners = (room.members[key] for key, place in race.places.items() if place == 1)
        room = room.with_members(*(replace(member, wins=member.wins + 1) for member in winners))
    if room.solo or room.public or not race.counts:
        return room
    return _award_points(_size_up(room, race, now), race).rotated()


def _award_points(room: Room, race: Race) -> Room:
    if not (series := room.series):
        return room
    scorers = ((room.members[key], won) for key, won in race.points.items())
    return replace(room, series=replace(series, played=series.played + 1)).with_members(
        *(replace(each, points=with_race(each.points, series.played, won)) for each, won in scorers)
    )


def _size_up(room: Room, race: Race, now: int) -> Room:
    """Without a handicap too, so that the first race with one is fair already."""
    if room.handicap is Handicap.CHOOSE:
        return room
    field = handicap.showings(race, [member.player.id for member in room.present], now)
    lengths = handicap.fair_lengths(field)
    room = room.with_members(
        *(replace(room.members[key], load=lengths[key] / room.mode.optimal) for key in lengths)
    )
    winner = handicap.clear_winner(race, field) if room.handicap is Handicap.OFF else None
    return room.with_members(
        *(
            replace(member, clear_wins=member.clear_wins + 1 if key == winner else 0)
            for key, member in room.members.items()
            if key == winner or member.clear_wins
        )
    )

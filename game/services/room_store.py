"""Writes the difference between two versions of a room. The caller holds the room's lock."""

from dataclasses import asdict

from game import models
from game.queries.rooms import read_room
from game.racing.attempt import Status
from game.racing.race import Phase, Race
from game.racing.room import Room
from game.racing.timeline import next_deadline
from game.services.results import record_result

MEMBER_FIELDS = ["standing", "away_since", "sitting_out", "ready", "wins"]


def store_room(row: models.Room, before: Room, after: Room, now: int) -> Room:
    """Store `after`, and return it with ids for its new race and attempts."""
    _store_members(row, before, after)
    if after.race and after.race != before.race:
        if after.race.id is None:
            _close_replaced_race(before)
            row.race = _create_race(row, after.race)
        else:
            assert row.race
            assert before.race
            _update_race(row.race, before.race, after.race)
        _create_new_attempts(row.race, after.race)

    row.mode = after.mode.key
    row.host_id = after.host
    row.locked = after.locked
    row.rematch_at = after.rematch_at
    row.host_until = after.host_until
    row.version = after.version
    row.changed_at = now
    row.wakes_at = next_deadline(after)
    row.save()

    lacks_ids = after.race and any(each.id is None for each in after.race.attempts.values())
    return read_room(row) if lacks_ids else after


def _store_members(row: models.Room, before: Room, after: Room) -> None:
    changed = [
        models.Member(
            room=row, player_id=key, **{field: getattr(member, field) for field in MEMBER_FIELDS}
        )
        for key, member in after.members.items()
        if member != before.members.get(key)
    ]
    models.Member.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["room", "player"],
        update_fields=MEMBER_FIELDS,
    )


def _close_replaced_race(room: Room) -> None:
    """A solo start abandons the run under way; a shared one can come as the time runs out."""
    if room.race and room.race.id and room.under_way:
        still_open = models.Attempt.objects.filter(race_id=room.race.id, status=Status.PLAYING)
        still_open.update(status=Status.RESIGNED if room.solo else Status.TIMED_OUT)
        models.Race.objects.filter(id=room.race.id).update(phase=Phase.FINISHED)


def _create_race(row: models.Room, race: Race) -> models.Race:
    return row.races.create(
        mode=race.mode.key,
        puzzle=asdict(race.puzzle),
        phase=race.phase,
        starts_at=race.starts_at,
        ends_at=race.ends_at,
        key=race.key,
    )


def _update_race(row: models.Race, before: Race, after: Race) -> None:
    if (after.phase, after.ends_at) != (before.phase, before.ends_at):
        row.phase, row.ends_at = after.phase, after.ends_at
        row.save(update_fields=["phase", "ends_at"])
    for player_id, attempt in before.attempts.items():
        closed = after.attempts[player_id]
        if closed.status is not attempt.status:
            # Only the status: boards belong to the guarded write in `services.moves`.
            row.attempts.filter(player_id=player_id).update(status=closed.status)
            if closed.result:
                record_result(after, closed)


def _create_new_attempts(row: models.Race, race: Race) -> None:
    models.Attempt.objects.bulk_create(
        models.Attempt(race=row, player_id=player_id, status=each.status, **asdict(each.board))
        for player_id, each in race.attempts.items()
        if each.id is None
    )

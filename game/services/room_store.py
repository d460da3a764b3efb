"""Writes the difference between two versions of a room. The caller holds the room's lock."""

from dataclasses import asdict

from game import models
from game.queries.columns import opponent_column
from game.queries.rooms import read_room
from game.racing.attempt import Attempt
from game.racing.race import Phase, Race
from game.racing.room import Room
from game.racing.timeline import next_deadline
from game.services.ratings import rate_race
from game.services.results import lock_players, record_result

MEMBER_FIELDS = ["standing", "away_since", "sitting_out", "ready", "wins"]


def store_room(row: models.Room, before: Room, after: Room, now: int) -> Room:
    """Store `after`, and return it with what storing adds: new ids, and ratings."""
    _store_members(row, before, after)
    continued = after.replaced or after.race
    if row.race and before.race and continued and continued != before.race:
        _create_new_attempts(row.race, continued)
        _update_race(row.race, before.race, continued, now)
    if after.race and after.race.id is None:
        row.race = _create_race(row, after.race)
        _create_new_attempts(row.race, after.race)

    row.mode = after.mode.key
    row.host_id = after.host
    row.locked = after.locked
    row.casual = after.casual
    row.rematch_at = after.rematch_at
    row.host_until = after.host_until
    row.version = after.version
    row.changed_at = now
    row.wakes_at = next_deadline(after)
    row.save()

    lacks_ids = after.race and any(each.id is None for each in after.race.attempts.values())
    has_ratings = after.race and after.phase is Phase.FINISHED and after.race.rating_ranks
    return read_room(row) if lacks_ids or has_ratings else after


def _store_members(row: models.Room, before: Room, after: Room) -> None:
    changed = [
        models.Member(
            room=row,
            player_id=key,
            opponent=opponent_column(member.opponent) if member.opponent else None,
            **{field: getattr(member, field) for field in MEMBER_FIELDS},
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


def _create_race(row: models.Room, race: Race) -> models.Race:
    return row.races.create(
        mode=race.mode.key,
        puzzle=asdict(race.puzzle),
        starts_at=race.starts_at,
        key=race.key,
        daily_id=race.daily,
        **_changing_fields(race),
    )


def _update_race(row: models.Race, before: Race, after: Race, now: int) -> None:
    if (fields := _changing_fields(after)) != _changing_fields(before):
        for name, value in fields.items():
            setattr(row, name, value)
        row.save(update_fields=list(fields))
    ending = after.phase is Phase.FINISHED and before.phase is not Phase.FINISHED
    if ending:
        # Now and in order: a result would lock its player first, and two rooms could deadlock.
        lock_players(after.attempts)
    for player_id, attempt in before.attempts.items():
        if after.attempts[player_id].status is not attempt.status:
            _close_attempt(after, after.attempts[player_id])
    if ending:
        rate_race(after, now)


def _changing_fields(race: Race) -> dict[str, object]:
    return {
        "phase": race.phase,
        "ends_at": race.ends_at,
        "unranked": race.unranked or "",
        "casual": race.casual,
    }


def _close_attempt(race: Race, attempt: Attempt) -> None:
    assert attempt.id
    row = models.Attempt.objects.filter(pk=attempt.id)
    if attempt.script is not None:
        row.update(status=attempt.status, script=attempt.script, **asdict(attempt.board))
        return
    # Only the status: a person's board belongs to the guarded write in `services.moves`.
    row.update(status=attempt.status)
    if attempt.result:
        record_result(race, attempt)


def _create_new_attempts(row: models.Race, race: Race) -> None:
    models.Attempt.objects.bulk_create(
        models.Attempt(
            race=row,
            player_id=player_id,
            status=each.status,
            script=each.script,
            rated=each.rated,
            **asdict(each.board),
        )
        for player_id, each in race.attempts.items()
        if each.id is None
    )

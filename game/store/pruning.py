"""Deleting what nobody will come back for. Results, and the runs behind them, always stay."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from game import clock, models
from game.store.averages import counted_attempts
from game.store.moderation_records import stale_reports

IDLE_ROOM_MS = 30 * clock.DAY_MS
IDLE_CLUB_MS = 400 * clock.DAY_MS
EMPTY_GUEST_MS = 30 * clock.DAY_MS
FRUITLESS_RACE_MS = 30 * clock.DAY_MS
# Small enough that play never waits long for the database.
BATCH = 200


def prune() -> bool:
    """Delete a batch of each kind. Returns whether there may be more to do."""
    now = clock.now_ms()
    # Without a run that was given up, the averages around it would improve.
    averaged = counted_attempts().filter(
        Exists(
            models.Result.objects.filter(player=OuterRef("player"), mode=OuterRef("race__mode"))
        ),
        race=OuterRef("pk"),
    )
    stale: list[QuerySet[Any]] = [
        models.Room.objects.filter(changed_at__lt=now - IDLE_ROOM_MS, connections=None, club=None),
        models.Club.objects.filter(
            seen_at__lt=now - IDLE_CLUB_MS,
            room__changed_at__lt=now - IDLE_CLUB_MS,
            room__connections=None,
        ),
        models.Race.objects.filter(starts_at__lt=now - FRUITLESS_RACE_MS, current_in=None)
        .exclude(attempts__result__isnull=False)
        .exclude(Exists(averaged)),
        models.Player.objects.filter(
            seen_at__lt=now - EMPTY_GUEST_MS, user=None, attempts=None, memberships=None
        ).exclude(club_memberships__removed=False),
        stale_reports(now),
        models.Lease.objects.filter(renewed_at__lt=now - clock.DAY_MS, connections=None),
        Session.objects.filter(expire_date__lt=clock.as_datetime(now)),
    ]
    return BATCH in [_delete_batch(rows) for rows in stale]


def _delete_batch(rows: QuerySet[Any]) -> int:
    # The search needs no lock; the deletion checks its few finds again under one.
    keys = list(rows.values_list("pk", flat=True)[:BATCH])
    if keys:
        with transaction.atomic():
            free = rows.model._default_manager.filter(pk__in=keys).select_for_update(
                skip_locked=True
            )
            keys = list(free.values_list("pk", flat=True))
            rows.filter(pk__in=keys).delete()
    return len(keys)

"""Giving everything of a guest's to a registered player."""

from django.db import transaction
from django.db.models import F

from game import clock, models
from game.queries.daily import daily_attempt
from game.queries.leaderboards import DAILY
from game.racing import commands
from game.racing.attempt import Unranked
from game.racing.race import Phase
from game.racing.room import Room
from game.services.results import lock_player, rebuild_bests
from game.services.rooms import change_locked_room, lock_rooms_of, republish_room


def merge_players(guest: models.Player, account: models.Player) -> None:
    with transaction.atomic():
        # Else a second attempt could be started from the spare one.
        unstarted = models.Room.objects.filter(daily__isnull=False, race=None)
        unstarted.filter(host__in=[guest, account]).delete()
        rooms = lock_rooms_of(guest)
        for row in rooms:
            _hand_over_seat(row, guest, account)
        lock_player(account.id)
        for attempt in guest.attempts.filter(race__attempts__player=account):
            _set_apart(attempt)

        days = set(guest.attempts.exclude(race__daily=None).values_list("race__daily", flat=True))
        modes = set(guest.results.values_list("mode", flat=True))
        guest.attempts.update(player=account)
        guest.results.update(player=account)
        guest.hosted_rooms.update(host=account)
        guest.ghosts.update(ghost_of=account, name=account.name)
        guest.delete()

        for day in days:
            if _unrank_second_tries(account, day):
                modes.add(DAILY)
        for mode in sorted(modes):
            rebuild_bests(account.id, mode)
        for row in rooms:
            republish_room(row.code)


def _hand_over_seat(row: models.Room, guest: models.Player, account: models.Player) -> None:
    """The guest's seat, even in a race under way, becomes the account's unless it has one."""
    now = clock.now_ms()
    other_seat = row.members.filter(player=account)
    has_both = other_seat.exists()

    def vacate(room: Room) -> Room:
        leaving = has_both and room.has(guest.id)
        return commands.leave(room, guest.id) if leaving else commands.drop(room, guest.id, now)

    room = change_locked_room(row, vacate, now)
    if has_both:
        other_seat.update(wins=F("wins") + room.members[guest.id].wins)
    else:
        row.members.filter(player=guest).update(player=account)


def _set_apart(attempt: models.Attempt) -> None:
    """Someone raced themselves. A race has one attempt a player, so this one gets a copy of it."""
    copy = models.Race.objects.get(id=attempt.race_id)
    copy.pk, copy.room, copy.phase = None, None, Phase.FINISHED
    copy.save()
    models.Attempt.objects.filter(id=attempt.id).update(race=copy)


def _unrank_second_tries(player: models.Player, day: int) -> bool:
    """Returns whether there were any."""
    first = daily_attempt(player.id, day)
    assert first
    later = player.attempts.filter(race__daily=day).exclude(id=first.id)
    models.Result.objects.filter(attempt__in=later).update(unranked=Unranked.SECOND_TRY)
    return bool(models.Race.objects.filter(attempts__in=later).update(unranked=Unranked.SECOND_TRY))

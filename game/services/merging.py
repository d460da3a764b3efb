"""Giving everything of a guest's to a registered player."""

from django.db import transaction

from game import clock, models
from game.queries.daily import daily_attempt
from game.queries.leaderboards import DAILY
from game.racing import commands
from game.racing.attempt import Unranked
from game.racing.race import Phase
from game.racing.room import Room, Standing
from game.services.results import lock_player, rebuild_bests
from game.services.rooms import change_locked_room, lock_rooms_of, republish_room


def merge_players(guest: models.Player, account: models.Player) -> None:
    with transaction.atomic():
        # The account's too: a run that finished there meanwhile would miss being unranked.
        lock_rooms_of(guest, account)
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
    own_seat = row.members.filter(player=account)
    in_the_race = account.attempts.filter(race__current_in=row).exists()
    keeps_own = in_the_race or own_seat.exclude(standing=Standing.LEFT).exists()

    def vacate(room: Room) -> Room:
        if keeps_own and room.has(guest.id):
            return commands.leave(room, guest.id)
        return commands.drop(room, guest.id, clock.now_ms())

    members = change_locked_room(row, vacate, clock.now_ms()).members
    if not keeps_own:
        own_seat.delete()
        row.members.filter(player=guest).update(player=account)
    own_seat.update(
        wins=sum(members[each.id].wins for each in (guest, account) if each.id in members)
    )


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

"""Making and renaming players, and what their profiles show."""

import secrets
from dataclasses import dataclass

from django.db import IntegrityError, transaction
from django.db.models import Count, Q, Window
from django.db.models.functions import RowNumber

from game import clock, models
from game.engine.modes import MODES, Mode
from game.names import BadNameError, generate_name, name_key, settle_name
from game.store.leaderboards import Order
from game.store.locks import lock_rooms
from game.store.rooms import republish_room

RECENT_RUNS = 12
CHARTED_RUNS = 100


class NameTakenError(BadNameError):
    def __init__(self) -> None:
        super().__init__("A registered player has that name. If it is you, sign in.")


def create_guest(typed_name: str | None = None) -> models.Player:
    name = _generated_name() if typed_name is None else available_name(typed_name)
    return models.Player.objects.create(name=name, seen_at=clock.now_ms())


def rename_player(player: models.Player, typed_name: str) -> None:
    """A registered player signs in under the new name from then on."""
    name = available_name(typed_name, player.user_id)
    stored_name = models.Player.objects.get(id=player.id).name
    # Rooms that nobody is in read the name afresh when somebody comes.
    showing = player.memberships.filter(room__connections__isnull=False)
    with transaction.atomic():
        rooms = lock_rooms(Q(id__in=showing.values("room_id")))
        player.name = name
        player.save(update_fields=["name"])
        player.ghosts.update(name=name)
        # An operator's account can have a username of its own, which stays.
        account = models.User.objects.filter(player=player, username=name_key(stored_name))
        try:
            account.update(username=name_key(name))
        except IntegrityError:
            raise NameTakenError from None
        for row in rooms:
            republish_room(row.code)


def available_name(typed_name: str, user_id: int | None = None) -> str:
    """The settled name, unless another account than this one has it."""
    name = settle_name(typed_name)
    if _is_registered(name, user_id):
        raise NameTakenError
    return name


def note_visit(player: models.Player) -> bool:
    """Record that a player is still around, at most once a day. Returns whether it did."""
    now = clock.now_ms()
    if now - player.seen_at < clock.DAY_MS:
        return False
    player.seen_at = now
    player.save(update_fields=["seen_at"])
    return True


def _generated_name() -> str:
    name = generate_name()
    while _is_registered(name):
        name = f"{generate_name()} {secrets.randbelow(10_000)}"
    return name


def _is_registered(name: str, but_for: int | None = None) -> bool:
    return models.User.objects.filter(~Q(pk=but_for), username=name_key(name)).exists()


@dataclass(frozen=True, slots=True)
class ModeRecord:
    mode: Mode
    runs: int
    best: models.Result
    fastest: models.Result
    # Of the latest ranked runs, oldest first.
    times_ms: list[int]

    def average_ms(self, last: int) -> int | None:
        """The mean time of the last few ranked runs, once there are that many."""
        return sum(self.times_ms[-last:]) // last if len(self.times_ms) >= last else None


def read_records(player: models.Player) -> list[ModeRecord]:
    ranked = player.results.filter(unranked="", hidden=False)
    runs = dict(ranked.values_list("mode").annotate(Count("pk")))
    keys = [f"{mode}/{order}/all" for mode in runs for order in Order]
    rows = player.bests.filter(board__in=keys).select_related("result")
    bests = {row.board: row.result for row in rows}
    age = Window(RowNumber(), partition_by="mode", order_by=["-finished_at", "-pk"])
    latest = ranked.annotate(age=age).filter(age__lte=CHARTED_RUNS).order_by("-age")
    times = list(latest.values_list("mode", "time_ms"))
    return [
        ModeRecord(
            mode,
            runs[key],
            best=bests[f"{key}/{Order.MOVES}/all"],
            fastest=bests[f"{key}/{Order.TIME}/all"],
            times_ms=[time_ms for played, time_ms in times if played == key],
        )
        for key, mode in MODES.items()
        if key in runs and f"{key}/{Order.MOVES}/all" in bests
    ]


def recent_runs(player: models.Player) -> list[models.Result]:
    return list(player.results.filter(hidden=False).order_by("-finished_at")[:RECENT_RUNS])

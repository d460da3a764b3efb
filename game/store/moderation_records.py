"""A player's reports and log entries, as they are merged, downloaded and pruned."""

from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from game import clock, models
from game.store.locks import lock_players
from game.store.moderation import set_barred
from game.store.reports import same_target

CLOSED_REPORT_MS = 90 * clock.DAY_MS


def hand_over_records(guest: models.Player, account: models.Player) -> None:
    """Call it in the transaction that merges them. A guest's bar passes to the account."""
    if lock_players(guest.id).get(guest.id) is models.Tier.BARRED:
        set_barred(account.id, True)
    guest.acts.update(player=account)

    # As one person, they can have reported neither themselves nor anything twice.
    both = [guest, account]
    models.Report.objects.filter(reporter__in=both, player__in=both).delete()
    target = same_target(*map(OuterRef, ["player", "result", "name"]))
    guest.reports_made.filter(Exists(account.reports_made.filter(target))).delete()
    guest.reports_made.update(reporter=account)
    namesake = account.reports.filter(reporter=OuterRef("reporter"), name=OuterRef("name"))
    guest.reports.filter(Exists(namesake), result=None).delete()
    guest.reports.update(player=account)


def export_records(player: models.Player) -> dict[str, Any]:
    """Who reported them, and which operator acted, is others' data."""
    made, received = player.reports_made.order_by("id"), player.reports.order_by("id")
    acts = player.acts.order_by("id")
    return {
        "barred": player.barred,
        "reports_made": list(made.values("player", "name", "made_at", run=F("result"))),
        "reports_received": list(received.values("name", "made_at", run=F("result"))),
        "operator_acts": list(
            acts.values("id", "kind", "done_at", "former_name", "new_name", "undoes")
        ),
    }


def stale_reports(now: int) -> QuerySet[models.Report]:
    return models.Report.objects.filter(closed_by__done_at__lt=now - CLOSED_REPORT_MS)

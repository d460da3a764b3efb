"""Reporting a name or a run to the site's operator."""

from typing import Self

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field, model_validator

from game.rate_limits import Rate
from game.store.replays import LARGEST_ID
from game.store.reports import report_name, report_run
from game.web.identity import address_of, ensure_player

router = Router(tags=["Playing"])


class NewReport(BaseModel):
    player: str | None = Field(None, pattern="^[0-9a-z]{1,16}$")
    run: int | None = Field(None, ge=0, le=LARGEST_ID)

    @model_validator(mode="after")
    def has_one_target(self) -> Self:
        if (self.player is None) == (self.run is None):
            raise ValueError("give either player or run")
        return self


@router.post("/reports", response={204: None}, summary="Report a name or a run")
def post_report(request: HttpRequest, body: NewReport) -> Status[None]:
    """Give a `player`'s id to report their name, or an attempt's as `run`."""
    reporter = ensure_player(request)
    # The player's first, so that one who is refused cannot use up their whole school's.
    Rate.REPORTS.spend(reporter.id)
    Rate.NETWORK_REPORTS.spend(address_of(request))
    if body.player is not None:
        report_name(reporter, body.player)
    elif body.run is not None:
        report_run(reporter, body.run)
    return Status(204, None)

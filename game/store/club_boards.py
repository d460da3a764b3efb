"""The leaderboards among a club's members: the same rows as the public ones, filtered."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from django.db.models import QuerySet

from game import models
from game.store.leaderboards import (
    PAGE_SIZE,
    Entry,
    Order,
    Page,
    Period,
    Ranked,
    leaderboard_key,
    ranked_by,
)

# A finish card has room for no more.
PLACES_SHOWN = 3

# Best first: each row's score, instant, result's id and player's id.
Ranking: TypeAlias = list[tuple[int, int, int, str]]


def read_club_page(
    club: models.Club,
    mode: str,
    order: Order,
    period: Period,
    number: int,
    player_id: str | None,
    now: int,
    registered: bool = False,
    size: int = PAGE_SIZE,
) -> Page[models.Result]:
    members = club.members.exclude(player__user=None) if registered else club.members
    ranking = read_ranking(members, leaderboard_key(mode, order, period, now))
    span = period.span(now)
    return page_of(ranking, number, size, player_id, span[1] if span else None)


def read_ranking(members: QuerySet[models.Membership], board: str) -> Ranking:
    rows = models.Best.objects.filter(board=board, player__in=members.values("player"))
    # Sorted here: for the sake of an order, SQLite would walk the whole public leaderboard.
    return sorted(rows.values_list("score", "finished_at", "result_id", "player_id"))


def page_of(
    ranking: Ranking, number: int, size: int, player_id: str | None, resets_at: int | None = None
) -> Page[models.Result]:
    page = page_among(ranking, number, size, lambda row: row[-1] == player_id)
    result_ids = {each.rank: each.row[2] for each in (*page.entries, page.me) if each}
    results = models.Result.objects.in_bulk(result_ids.values())
    # A player can have been deleted since the ranking was read.
    entries = {
        rank: Entry(rank, results[key]) for rank, key in result_ids.items() if key in results
    }
    listed = [entries[each.rank] for each in page.entries if each.rank in entries]
    me = entries.get(page.me.rank) if page.me else None
    return Page(listed, me, number, page.total, resets_at, size)


def page_among(
    ranked: Sequence[Ranked], number: int, size: int, is_own: Callable[[Ranked], bool]
) -> Page[Ranked]:
    """One page of a ranking that has been read whole."""
    skipped = (number - 1) * size
    entries = [Entry(*each) for each in enumerate(ranked[skipped : skipped + size], skipped + 1)]
    own = (Entry(rank, row) for rank, row in enumerate(ranked, 1) if is_own(row))
    return Page(entries, next(own, None), number, len(ranked), size=size)


def read_places(
    clubs: Sequence[models.Club],
    mode: str,
    player_id: str | None,
    instant: int,
    order: Order = Order.MOVES,
) -> dict[models.Club, Page[models.Result]]:
    """A player's entry in the first few of their clubs if they have one."""
    order, period = ranked_by(mode, order, Period.ALL)
    pages = {
        club: read_club_page(club, mode, order, period, 1, player_id, instant, size=0)
        for club in clubs[:PLACES_SHOWN]
    }
    return {club: page for club, page in pages.items() if page.me}

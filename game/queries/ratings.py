"""The rating board. Of equal ratings, the one that was reached first ranks first."""

from django.db.models import Q

from game import models
from game.queries.leaderboards import PAGE_SIZE, Entry, Page


def read_rating_page(number: int, player_id: str | None) -> Page[models.Rating]:
    ratings = models.Rating.objects.select_related("player")
    skipped = (number - 1) * PAGE_SIZE
    shown = ratings.order_by("-points", "changed_at", "player_id")[skipped : skipped + PAGE_SIZE]
    entries = [Entry(rank, rating) for rank, rating in enumerate(shown, skipped + 1)]
    return Page(entries, rating_entry(player_id) if player_id else None, number, ratings.count())


def rating_entry(player_id: str) -> Entry[models.Rating] | None:
    mine = models.Rating.objects.select_related("player").filter(player_id=player_id).first()
    if not mine:
        return None
    earlier = Q(changed_at__lt=mine.changed_at) | Q(
        changed_at=mine.changed_at, player_id__lt=player_id
    )
    ahead = models.Rating.objects.filter(Q(points__gt=mine.points) | Q(earlier, points=mine.points))
    return Entry(ahead.count() + 1, mine)

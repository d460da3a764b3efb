"""Ratings, by openskill's Plackett-Luce model. Of equal ones, the first reached ranks first."""

from django.db.models import Q
from openskill.models import PlackettLuce

from game import models
from game.racing.race import Race
from game.store.leaderboards import PAGE_SIZE, Entry, Page

_MODEL = PlackettLuce()
FIRST_POINTS = 1_500
POINTS_PER_MU = 40


def rate_race(race: Race, now: int) -> None:
    """Call it once, in the transaction that finishes the race, with its players locked."""
    ranks = race.rating_ranks
    if not ranks:
        return
    stored = models.Rating.objects.in_bulk(ranks)
    ratings = [stored.get(player_id) or _first_rating(player_id) for player_id in ranks]
    teams = [[_MODEL.rating(each.mu, each.sigma)] for each in ratings]
    outcomes = _MODEL.rate(teams, ranks=list(ranks.values()))

    changes = []
    for rating, [outcome] in zip(ratings, outcomes, strict=True):
        attempt = race.attempts[rating.player_id]
        finished = attempt.result and not attempt.result.unranked
        # To the model, a tie for last with stronger players is a success.
        mu = outcome.mu if finished else min(outcome.mu, rating.mu)
        points = FIRST_POINTS + round(POINTS_PER_MU * (mu - _MODEL.mu))
        changes.append(models.RatingChange(pk=attempt.id, before=rating.points, after=points))
        rating.mu, rating.sigma, rating.points = mu, outcome.sigma, points
        rating.races += 1
        rating.changed_at = now
    models.RatingChange.objects.bulk_create(changes)
    models.Rating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["mu", "sigma", "points", "races", "changed_at"],
    )


def _first_rating(player_id: str) -> models.Rating:
    return models.Rating(
        player_id=player_id, mu=_MODEL.mu, sigma=_MODEL.sigma, points=FIRST_POINTS, races=0
    )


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

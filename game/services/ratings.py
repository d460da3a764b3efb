"""Ratings, by openskill's Plackett-Luce model."""

from openskill.models import PlackettLuce

from game import models
from game.racing.race import Race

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
        points = FIRST_POINTS + round(POINTS_PER_MU * (outcome.mu - _MODEL.mu))
        attempt_id = race.attempts[rating.player_id].id
        changes.append(models.RatingChange(pk=attempt_id, before=rating.points, after=points))
        rating.mu, rating.sigma, rating.points = outcome.mu, outcome.sigma, points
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

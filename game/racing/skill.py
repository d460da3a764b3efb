"""The arithmetic of ratings, by openskill's Plackett-Luce model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
FIRST_POINTS = 1_500
POINTS_PER_MU = 40


@dataclass(frozen=True, slots=True)
class Skill:
    """An estimate, and its uncertainty. The defaults are a newcomer's."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @classmethod
    def of_points(cls, points: int, sigma: float) -> Self:
        return cls(_MODEL.mu + (points - FIRST_POINTS) / POINTS_PER_MU, sigma)

    @property
    def points(self) -> int:
        return FIRST_POINTS + round(POINTS_PER_MU * (self.mu - _MODEL.mu))


@dataclass(frozen=True, slots=True)
class Entrant:
    skill: Skill
    # Lower is better, and only the order matters.
    rank: int
    finished: bool


def rate(entrants: Mapping[str, Entrant]) -> dict[str, Skill]:
    """Each one's skill after a race among them. Nobody is rated alone."""
    if len(entrants) < 2:
        return {}
    teams = [[_MODEL.rating(each.skill.mu, each.skill.sigma)] for each in entrants.values()]
    outcomes = _MODEL.rate(teams, ranks=[each.rank for each in entrants.values()])
    return {
        # To the model, a tie for last with stronger players is a success.
        key: Skill(outcome.mu if each.finished else min(outcome.mu, each.skill.mu), outcome.sigma)
        for (key, each), [outcome] in zip(entrants.items(), outcomes, strict=True)
    }

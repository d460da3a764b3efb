from django.db import models

# A rating is provisional until its player has had this many rated races.
PROVISIONAL_RACES = 10


class Rating(models.Model):
    player = models.OneToOneField("Player", primary_key=True, on_delete=models.CASCADE)
    # openskill's estimate of the player's skill, and its uncertainty.
    mu = models.FloatField()
    sigma = models.FloatField()
    # `mu` on the scale that players see.
    points = models.IntegerField()
    races = models.PositiveIntegerField()
    changed_at = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["-points", "changed_at", "player"], name="rating_order")]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"

    @property
    def provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


class RatingChange(models.Model):
    # The key, so that no race can be rated twice.
    attempt = models.OneToOneField(
        "Attempt", primary_key=True, on_delete=models.CASCADE, related_name="rating_change"
    )
    before = models.IntegerField()
    after = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"

from django.db import models

# A rating is provisional until its player has had this many rated races.
PROVISIONAL_RACES = 10


class Result(models.Model):
    # PROTECT, so that no clean-up can take a result with it.
    attempt = models.OneToOneField("Attempt", primary_key=True, on_delete=models.PROTECT)
    player = models.ForeignKey("Player", on_delete=models.PROTECT, related_name="results")
    # What it is ranked under: a mode, or "daily". Or "train", which is never ranked.
    mode = models.CharField(max_length=24)
    moves = models.PositiveIntegerField()
    optimal = models.PositiveIntegerField()
    time_ms = models.BigIntegerField("time (ms)")
    began_at = models.BigIntegerField()
    finished_at = models.BigIntegerField()
    timed_on_arrival = models.BooleanField()
    # Why the run was not ranked; empty if it was.
    unranked = models.CharField(max_length=16, blank=True)
    hidden = models.BooleanField(default=False, help_text="Keeps it off every leaderboard.")

    class Meta:
        indexes = [
            models.Index(
                fields=["player", "mode", "finished_at", "unranked", "hidden"],
                name="runs_in_a_period",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.mode}, {self.moves} moves"

    @property
    def extra_moves(self) -> int:
        return self.moves - self.optimal


class Tier(models.IntegerChoices):
    """A public leaderboard shows the players of one tier and those above it."""

    BARRED = 0
    GUEST = 1
    REGISTERED = 2


class Best(models.Model):
    """A player's row on one leaderboard. Derived from results, and kept in step with them."""

    # Which leaderboard, by mode, order and period: "classic-5/moves/day/2026-03-14".
    board = models.CharField(max_length=64)
    player = models.ForeignKey("Player", on_delete=models.CASCADE, related_name="bests")
    result = models.ForeignKey(Result, on_delete=models.CASCADE, related_name="bests")
    # Lower is better. Equal scores go by who finished first.
    score = models.BigIntegerField()
    finished_at = models.BigIntegerField()
    # Its player's, copied here so that a page is found along the index alone.
    tier = models.PositiveSmallIntegerField(db_default=Tier.GUEST.value)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "player"], name="one_row_each")]
        indexes = [
            models.Index(fields=["board", "score", "finished_at", "result", "tier"], name="ranking")
        ]

    def __str__(self) -> str:
        return f"{self.player} on {self.board}"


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
    # In points, as the race was first rated.
    before = models.IntegerField()
    after = models.IntegerField()
    # The uncertainty before the race. Earlier releases did not keep it.
    sigma = models.FloatField(null=True)
    # While the race has hidden runs: the points that have been added to `after` and to the
    # player's rating, and whether the race has stopped counting for them at all.
    correction = models.IntegerField(default=0, db_default=0)
    void = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"

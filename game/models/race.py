from django.db import models

from game.engine.modes import MODES, Mode
from game.engine.puzzle import Puzzle


class Daily(models.Model):
    """A day's puzzle, drawn when it is first asked for."""

    # Days since the Unix epoch.
    day = models.IntegerField(primary_key=True)
    puzzle = models.JSONField()

    def __str__(self) -> str:
        return f"day {self.day}"


class Race(models.Model):
    # A race with results outlives its room.
    room = models.ForeignKey("Room", null=True, on_delete=models.SET_NULL, related_name="races")
    mode = models.CharField(max_length=24)
    puzzle = models.JSONField()
    # A list of the puzzles of a handicap's other sizes.
    other_puzzles = models.JSONField(null=True)
    phase = models.CharField(max_length=10)
    starts_at = models.BigIntegerField()
    ends_at = models.BigIntegerField(null=True)
    key = models.CharField(max_length=64, blank=True)
    unranked = models.CharField(max_length=16, blank=True)
    casual = models.BooleanField(default=False)
    daily = models.ForeignKey("Daily", null=True, on_delete=models.PROTECT, db_index=False)
    lesson = models.CharField(max_length=16, blank=True, db_default="", default="")
    ended_by_host = models.BooleanField(db_default=False, default=False)
    # Its series when it began, as {"races", "played"}.
    series = models.JSONField(null=True)
    # The server's latest outage during the race, as {"since", "until"}.
    outage = models.JSONField(null=True)
    # See `racing.race.Race`.
    erased_finishes = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"race {self.pk} ({self.mode})"


class Attempt(models.Model):
    race = models.ForeignKey(
        Race, on_delete=models.CASCADE, related_name="attempts", db_index=False
    )
    player = models.ForeignKey("Player", on_delete=models.CASCADE, related_name="attempts")
    status = models.CharField(max_length=10)
    # The board after the last committed move.
    position = models.CharField(max_length=64)
    seq = models.PositiveIntegerField(default=0)
    t = models.BigIntegerField(default=0)
    began_at = models.BigIntegerField(null=True)
    # An opponent's moves, as [move, t] pairs. A person's are rows of Step.
    script = models.JSONField(null=True)
    rated = models.BooleanField(default=False)
    # Its race's `daily`, so that a club finds who has played without reading all their attempts.
    day = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_attempt_each")]
        indexes = [
            models.Index(
                fields=["player", "day"],
                condition=models.Q(day__isnull=False),
                name="daily_attempts",
            )
        ]

    def __str__(self) -> str:
        return f"attempt {self.pk}"

    @property
    def mode(self) -> Mode:
        return Mode(MODES[self.race.mode].kind, len(self.position))

    @property
    def puzzle(self) -> Puzzle:
        every = [self.race.puzzle, *(self.race.other_puzzles or ())]
        return Puzzle(**next(each for each in every if len(each["start"]) == len(self.position)))


class Step(models.Model):
    """A person's accepted move."""

    pk = models.CompositePrimaryKey("attempt_id", "seq")
    attempt = models.ForeignKey(
        Attempt, on_delete=models.CASCADE, related_name="steps", db_index=False
    )
    seq = models.PositiveIntegerField()
    move = models.CharField(max_length=2)
    t = models.BigIntegerField()
    before = models.CharField(max_length=64)

    class Meta:
        db_table = "game_move"

    def __str__(self) -> str:
        return f"{self.seq}. {self.move}"

from django.db import models

from game.names import MAX_CLUB_NAME_LENGTH, MAX_NAME_LENGTH


class Club(models.Model):
    # Whoever has it can join, so it can be replaced.
    code = models.CharField(max_length=12, unique=True)
    name = models.CharField(max_length=MAX_CLUB_NAME_LENGTH)
    # Always a member, and the host of its room.
    owner = models.ForeignKey("Player", on_delete=models.PROTECT, related_name="owned_clubs")
    closed = models.BooleanField(default=False)
    founded_at = models.BigIntegerField()
    # When a member last opened it. Refreshed at most once a day.
    seen_at = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return self.name

    @property
    def members(self) -> models.QuerySet["Membership"]:
        return self.memberships.filter(removed=False)


class Membership(models.Model):
    club = models.ForeignKey(
        Club, on_delete=models.CASCADE, related_name="memberships", db_index=False
    )
    player = models.ForeignKey("Player", on_delete=models.CASCADE, related_name="club_memberships")
    # For the club and its room alone. Without one, they go by their public name.
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # Whether the owner chose it, so that the member cannot change it back.
    name_imposed = models.BooleanField(default=False)
    joined_at = models.BigIntegerField()
    # Someone who leaves has no row. Someone who is removed keeps theirs, to be kept out.
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_each")
        ]
        # All that a club's page reads of its members.
        indexes = [
            models.Index(fields=["club", "player", "removed", "name", "joined_at"], name="members")
        ]

    def __str__(self) -> str:
        return f"membership {self.pk}"


class Challenge(models.Model):
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="challenges")
    mode = models.CharField(max_length=24)
    starts_at = models.BigIntegerField()
    ends_at = models.BigIntegerField()

    def __str__(self) -> str:
        return f"challenge {self.pk} ({self.mode})"


class ClubMonth(models.Model):
    """The points of a month's days that are over. Derived from results, when the club is opened."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="months", db_index=False)
    # Days since the Unix epoch.
    first_day = models.IntegerField()
    # By day: the membership ids of its finishers, best first, and how many members began it.
    days = models.JSONField(default=dict)
    # A bit for each of `days` that is up to date, with the first of the month lowest.
    scored_days = models.BigIntegerField(default=0)
    # What they add up to, as rows of `racing.series.Tally`. Those who have gone keep their place.
    table = models.JSONField(default=list)
    # The id of the membership that is first, which may have ended since.
    leader = models.BigIntegerField(null=True)
    version = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "first_day"], name="one_month_each")]

    def __str__(self) -> str:
        return f"month from day {self.first_day}"

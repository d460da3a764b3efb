from django.db import models

from game.names import MAX_CLUB_NAME_LENGTH, MAX_NAME_LENGTH


class Club(models.Model):
    # Whoever has it can join, so it can be replaced.
    code = models.CharField(max_length=12, unique=True)
    # The latest that it has had, which still lead its members to it.
    former_codes = models.JSONField(default=list)
    name = models.CharField(max_length=MAX_CLUB_NAME_LENGTH)
    # Always a member, and the host of its room.
    owner = models.ForeignKey("Player", on_delete=models.PROTECT, related_name="owned_clubs")
    closed = models.BooleanField(default=False)
    # Counts changes of its name and code, which its room's pages show.
    version = models.PositiveIntegerField(default=0)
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
    # The row of someone who has gone stays only to keep them out, or to keep an imposed name.
    removed = models.BooleanField(default=False)
    # When the owner removed them. Null if they left, and so can come back.
    removed_at = models.BigIntegerField(null=True)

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

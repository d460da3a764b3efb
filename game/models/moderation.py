from django.conf import settings
from django.db import models

from game.models.result import Result
from game.names import MAX_NAME_LENGTH


class Act(models.Model):
    """Something that an operator did about one player. It goes when they do, with their names."""

    class Kind(models.TextChoices):
        HIDE = "hide", "Hid runs"
        SHOW = "show", "Showed runs"
        RENAME = "rename", "Changed a name"
        BAR = "bar", "Barred a player"
        UNBAR = "unbar", "Lifted a bar"
        DISMISS = "dismiss", "Dismissed reports"
        REOPEN = "reopen", "Reopened reports"

    kind = models.CharField(max_length=8, choices=Kind)
    operator = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    done_at = models.BigIntegerField()
    player = models.ForeignKey("Player", on_delete=models.CASCADE, related_name="acts")
    # Only those that it changed, so that undoing it leaves the work of other acts alone.
    results = models.ManyToManyField(Result, related_name="+")
    former_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    new_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    undoes = models.OneToOneField(
        "self", null=True, on_delete=models.CASCADE, related_name="undone_by"
    )

    class Meta:
        verbose_name = "moderation log entry"
        verbose_name_plural = "moderation log entries"

    def __str__(self) -> str:
        return f"entry {self.pk}"


class Report(models.Model):
    """One player's complaint about another's name or run."""

    reporter = models.ForeignKey(
        "Player", null=True, on_delete=models.SET_NULL, related_name="reports_made"
    )
    player = models.ForeignKey("Player", on_delete=models.CASCADE, related_name="reports")
    # One of these two: the run, or the name as it then was.
    result = models.ForeignKey("Result", null=True, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    made_at = models.BigIntegerField()
    # Null while it is in the queue.
    closed_by = models.ForeignKey(Act, null=True, on_delete=models.CASCADE, related_name="reports")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reporter", "result"], name="one_report_of_a_run"),
            models.UniqueConstraint(
                fields=["reporter", "player", "name"],
                condition=models.Q(result=None),
                name="one_report_of_a_name",
            ),
        ]

    def __str__(self) -> str:
        return f"report {self.pk}"

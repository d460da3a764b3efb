from django.db import models


class Lease(models.Model):
    """A server process's proof of life. Its connections count only while it is renewed."""

    renewed_at = models.BigIntegerField()
    expires_at = models.BigIntegerField()

    def __str__(self) -> str:
        return f"lease {self.pk}"


class Connection(models.Model):
    """A player's open socket."""

    id = models.UUIDField(primary_key=True)
    lease = models.ForeignKey(Lease, on_delete=models.CASCADE, related_name="connections")
    room = models.ForeignKey("Room", on_delete=models.CASCADE, related_name="connections")
    player = models.ForeignKey("Player", on_delete=models.CASCADE, related_name="connections")

    def __str__(self) -> str:
        return f"{self.player} in {self.room}"

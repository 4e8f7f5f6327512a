"""An ordinary table, which holds only what can be made again: a row that is deleted is no loss."""

from django.db import models
from django.db.models import Q

WAITING = ("queued", "running")


class StoredReview(models.Model):
    match = models.TextField(primary_key=True, db_collation="C")
    engine = models.TextField()
    status = models.TextField(default="queued")
    progress = models.FloatField(default=0)
    # The moves reviewed so far, as a JSON list.
    moves = models.BinaryField(default=b"[]")
    # For each of those moves, the values of all its legal actions.
    action_values = models.BinaryField(default=b"[]", db_default=b"[]")
    # Once it is done, the `Ends` between which its accounts run. JSON's null in those of earlier engines.
    ends = models.BinaryField(default=b"null", db_default=b"null")
    cpu_seconds = models.FloatField(default=0)
    # Whose place in the line it has. Null once it is made, and for the server's own requests.
    asked_by = models.TextField(null=True, db_collation="C")
    asked_at = models.DateTimeField()

    class Meta:
        db_table = "review"
        indexes = [models.Index(fields=["asked_by"], condition=Q(status__in=WAITING), name="review_waiting")]

"""The one table of events. A trigger refuses UPDATE, DELETE and TRUNCATE on it."""

from django.db import models


class Event(models.Model):
    pk = models.CompositePrimaryKey("stream", "version")
    at = models.DateTimeField()
    version = models.IntegerField()
    schema = models.SmallIntegerField()
    stream = models.TextField(db_collation="C")
    type = models.TextField()
    # JSON, kept as text: it is written far more often than it is queried, and jsonb is slower to write.
    body = models.TextField()

    class Meta:
        db_table = "event"

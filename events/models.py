"""The log, its order, and where its followers and jobs stand."""

from django.contrib.postgres.fields import ArrayField
from django.db import models


class Event(models.Model):
    """A trigger refuses UPDATE, DELETE and TRUNCATE on this table."""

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


class Marker(models.Model):
    """The events that one statement appended, until they have positions. A trigger writes it."""

    at = models.DateTimeField()
    streams = ArrayField(models.TextField())
    versions = ArrayField(models.IntegerField())

    class Meta:
        db_table = "event_marker"


class Segment(models.Model):
    """Events at consecutive positions, up to `last`. The earliest of them was appended `at` this time."""

    last = models.BigIntegerField(primary_key=True)
    at = models.DateTimeField()
    streams = ArrayField(models.TextField())
    versions = ArrayField(models.IntegerField())

    class Meta:
        db_table = "event_order"


class Progress(models.Model):
    """The position up to which a follower has handled all events."""

    name = models.TextField(primary_key=True, db_collation="C")
    position = models.BigIntegerField(default=0)

    class Meta:
        db_table = "follower"


class Item(models.Model):
    """One piece of a job's work. `version` grows each time that it is scheduled."""

    pk = models.CompositePrimaryKey("work", "id")
    work = models.TextField(db_collation="C")
    id = models.TextField(db_collation="C")
    version = models.IntegerField(db_default=1)
    owner = models.TextField()
    due = models.BigIntegerField()
    leased_until = models.DateTimeField(null=True)
    attempts = models.IntegerField(db_default=0)

    class Meta:
        db_table = "job"
        indexes = [
            models.Index(fields=["work", "due"], name="job_due"),
            models.Index(
                fields=["leased_until"], condition=models.Q(leased_until__isnull=False), name="job_leased"
            ),
        ]

"""Ordinary tables: a rebuild neither touches them nor sends anything again."""

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import HashIndex
from django.db import models
from django.db.models import Q

from events import clock
from games.ids import new_id
from server.accounts.models import Account, Token


class Destination(models.Model):
    """Where deliveries go: a webhook, a device or a mailbox."""

    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    # Whose matches it tells of: its owner's own, or those of one of their bots.
    account = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="+")
    owner = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="+")
    # How to send: a key of `channels.ALL`.
    channel = models.TextField(db_default="standard")
    # A URL, a device's token or an e-mail address.
    address = models.TextField()
    events = ArrayField(models.TextField())
    # What signs or encrypts its deliveries.
    secret = models.TextField()
    # For a device, the token that added it, and with which it goes.
    login = models.ForeignKey(
        Token, null=True, on_delete=models.DO_NOTHING, db_constraint=False, related_name="+"
    )
    created_at = models.DateTimeField(default=clock.now)
    disabled_reason = models.TextField(null=True)

    # Attempts that have failed since the last success, and when the first of them did.
    failures = models.IntegerField(default=0)
    failing_since = models.DateTimeField(null=True)
    resting_until = models.DateTimeField(null=True)

    class Meta:
        db_table = "destination"
        indexes = [HashIndex(fields=["address"], name="destination_address")]


class Delivery(models.Model):
    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    # No constraint, which would fail a notice that is queued just as its destination is deleted.
    destination = models.ForeignKey(
        Destination, on_delete=models.CASCADE, db_constraint=False, db_index=False
    )
    event = models.TextField()
    # Empty, and 0, where it is of no match or of no version.
    match_id = models.TextField()
    version = models.IntegerField()
    # Empty for a match's own notices, which are put into words when they are sent.
    text = models.TextField(db_default="")
    link = models.TextField(db_default="")
    # The account whose name or words the text holds.
    about = models.TextField(null=True)
    created_at = models.DateTimeField(default=clock.now, db_index=True)
    # Null once delivered or given up.
    due_at = models.DateTimeField(null=True)
    attempts = models.IntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    delivered = models.BooleanField(default=False)
    response_status = models.IntegerField(null=True)
    error = models.TextField(null=True)

    class Meta:
        db_table = "delivery"
        indexes = [
            models.Index(fields=["destination", "created_at"], name="delivery_history"),
            models.Index(
                fields=["destination", "due_at"], condition=Q(due_at__isnull=False), name="delivery_next"
            ),
            models.Index(fields=["about"], condition=Q(about__isnull=False), name="delivery_about"),
        ]

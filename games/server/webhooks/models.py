"""Ordinary tables: a rebuild neither touches them nor sends anything again."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.ids import new_id
from games.server.accounts.models import Account


class Webhook(models.Model):
    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    # Whose matches it tells of: its owner's own, or those of one of their bots.
    account = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="+")
    owner = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="+")
    url = models.TextField()
    events = ArrayField(models.TextField())
    secret = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    disabled_reason = models.TextField(null=True)

    attempted_at = models.DateTimeField(null=True, db_index=True)
    # Set while a worker is sending to it. If the worker dies, the time passes and another takes over.
    leased_until = models.DateTimeField(null=True, db_index=True)
    slow = models.BooleanField(default=False)
    # Attempts that have failed since the last success, and when the first of them did.
    failures = models.IntegerField(default=0)
    failing_since = models.DateTimeField(null=True)
    resting_until = models.DateTimeField(null=True)

    class Meta:
        db_table = "webhook"


class Delivery(models.Model):
    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    # No constraint, which would fail a move that commits just as its webhook is deleted.
    webhook = models.ForeignKey(Webhook, on_delete=models.CASCADE, db_constraint=False, db_index=False)
    event = models.TextField()
    match_id = models.TextField()
    version = models.IntegerField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Null once delivered or given up.
    due_at = models.DateTimeField(null=True)
    attempts = models.IntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    delivered = models.BooleanField(default=False)
    response_status = models.IntegerField(null=True)
    error = models.TextField(null=True)

    class Meta:
        db_table = "webhook_delivery"
        indexes = [
            models.Index(fields=["webhook", "created_at"], name="delivery_history"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="delivery_due"),
            models.Index(
                fields=["webhook", "due_at"], condition=Q(due_at__isnull=False), name="delivery_next"
            ),
        ]

"""Ordinary tables. Erasing an account blanks every name and text in them that is about it."""

from django.db import models
from django.db.models import Q

from events import clock
from games.ids import new_id
from server.accounts.models import Account


class Report(models.Model):
    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    reporter = models.ForeignKey(Account, null=True, on_delete=models.SET_NULL, related_name="+")
    account = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="reports")
    reason = models.TextField()
    text = models.TextField()
    match_id = models.TextField(null=True)
    message_id = models.TextField(null=True)
    # Copies, since the name may change and the message be removed.
    name = models.TextField(null=True)
    message = models.TextField(null=True)
    created_at = models.DateTimeField(default=clock.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "report"
        indexes = [
            models.Index(fields=["created_at", "id"], name="report_order"),
            models.Index(fields=["created_at", "id"], condition=Q(closed_at=None), name="report_open"),
        ]


class Action(models.Model):
    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    # Null for the operator's commands.
    moderator = models.ForeignKey(Account, null=True, on_delete=models.PROTECT, related_name="+")
    type = models.TextField()
    # The id of an account, a message, a match or a report.
    target = models.TextField()
    # Whom it concerns.
    account = models.ForeignKey(Account, null=True, on_delete=models.SET_NULL, related_name="+")
    reason = models.TextField()
    # What came of it, such as the name or the message that was taken away.
    detail = models.TextField()
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        db_table = "moderation_action"
        indexes = [models.Index(fields=["created_at", "id"], name="moderation_action_order")]

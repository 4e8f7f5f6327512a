"""An ordinary table: an entry is deleted in the transaction that seats it."""

from django.db import models

from games.ids import new_id
from server.accounts.models import Account


class Entry(models.Model):
    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    account = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="+", db_index=False)
    game = models.TextField()
    players = models.SmallIntegerField()
    rated = models.BooleanField()
    pace = models.TextField()
    opponents = models.TextField()
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()

    class Meta:
        db_table = "queue_entry"
        constraints = [
            models.UniqueConstraint(
                fields=["account", "game", "players", "rated", "pace", "opponents"], name="queue_entry_once"
            )
        ]

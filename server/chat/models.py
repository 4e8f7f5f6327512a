"""An ordinary table. Messages are not events, so they can be removed."""

from django.db import models

from events import clock
from games.ids import new_id
from server.accounts.models import Account


class Message(models.Model):
    # Within one match, messages are committed in the order of their numbers.
    number = models.BigAutoField(primary_key=True)
    id = models.TextField(unique=True, default=new_id, db_collation="C")
    match_id = models.TextField(db_collation="C")
    account = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=clock.now)

    class Meta:
        db_table = "message"
        indexes = [
            models.Index(fields=["match_id", "number"], name="message_order"),
            models.Index(fields=["at"], name="message_recent"),
        ]

from django.db import models

from events import clock


class Key(models.Model):
    name = models.TextField(primary_key=True, db_collation="C")
    secret = models.BinaryField()
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        db_table = "server_key"

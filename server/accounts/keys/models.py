from django.db import models
from django.utils import timezone


class Key(models.Model):
    name = models.TextField(primary_key=True, db_collation="C")
    secret = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "server_key"

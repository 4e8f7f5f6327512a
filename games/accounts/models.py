"""Ordinary tables: nothing here is a projection, and no event holds a name."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from games.ids import new_id


class Account(models.Model):
    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    # Null once erased. The row stays, because matches name its id for ever.
    username = models.TextField(null=True)
    kind = models.TextField()
    password = models.TextField(default="")
    owner = models.ForeignKey("self", null=True, on_delete=models.PROTECT, related_name="bots")
    created_at = models.DateTimeField(default=timezone.now)
    suspended = models.BooleanField(default=False)
    # Lets a move skip the search for webhooks, which few accounts have.
    has_webhooks = models.BooleanField(default=False)

    class Meta:
        db_table = "account"
        constraints = [models.UniqueConstraint(Lower("username"), name="account_username")]


class Token(models.Model):
    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    account = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="tokens")
    digest = models.BinaryField(unique=True)
    name = models.TextField()
    scopes = ArrayField(models.TextField())
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "token"

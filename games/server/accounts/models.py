"""Ordinary tables: nothing here is a projection, and no event holds a name."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Func, Value
from django.db.models.functions import Lower, Replace
from django.utils import timezone

from games.ids import new_id

# What a name looks like: case aside, 0 and O, 1, l and I, - and _, and rn and m pass for each other.
_FOLDED = Lower(Func("username", Value("01iI-"), Value("olll_"), function="translate"))
_LOOK = Replace(_FOLDED, Value("rn"), Value("m"))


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
        constraints = [
            models.UniqueConstraint(Lower("username"), name="account_username"),
            models.UniqueConstraint(_LOOK, name="account_username_look"),
        ]


class Token(models.Model):
    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    account = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="tokens")
    digest = models.BinaryField(unique=True)
    name = models.TextField()
    scopes = ArrayField(models.TextField())
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    last_used_at = models.DateTimeField(null=True)
    # From signing up or logging in, as opposed to one made for a program.
    login = models.BooleanField(default=False)

    class Meta:
        db_table = "token"
        indexes = [
            models.Index(
                fields=["expires_at"], condition=models.Q(expires_at__isnull=False), name="token_expiry"
            )
        ]


class RateWindow(models.Model):
    """Requests counted against one limit. The table is unlogged, so counting flushes no disk."""

    key = models.TextField(primary_key=True, db_collation="C")
    used = models.IntegerField()
    ends_at = models.DateTimeField()

    class Meta:
        db_table = "rate_window"

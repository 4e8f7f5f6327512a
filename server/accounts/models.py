"""Ordinary tables: nothing here is a projection, and no event holds a name."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Func, Value
from django.db.models.functions import Lower, Replace

from events import clock
from games.ids import new_id


def look_of(name: str | Value) -> Func:
    """What a name looks like: case aside, 0 and O, 1, l and I, - and _, and rn and m pass for each other."""
    folded = Lower(Func(name, Value("01iI-"), Value("olll_"), function="translate"))
    return Replace(folded, Value("rn"), Value("m"))


class Account(models.Model):
    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    # Null once erased. The row stays, because matches name its id for ever.
    username = models.TextField(null=True)
    kind = models.TextField()
    password = models.TextField(default="")
    owner = models.ForeignKey("self", null=True, on_delete=models.PROTECT, related_name="bots")
    created_at = models.DateTimeField(default=clock.now)
    suspended = models.BooleanField(default=False)
    moderator = models.BooleanField(default=False, db_default=False)

    class Meta:
        db_table = "account"
        constraints = [
            models.UniqueConstraint(Lower("username"), name="account_username"),
            models.UniqueConstraint(look_of("username"), name="account_username_look"),
        ]


class FormerName(models.Model):
    """A name that an account has given up. Anybody may take it, unless a moderator withdrew it."""

    pk = models.CompositePrimaryKey("account", "name")
    account = models.ForeignKey(
        Account, on_delete=models.CASCADE, related_name="former_names", db_index=False
    )
    name = models.TextField()
    until = models.DateTimeField(default=clock.now)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        db_table = "former_name"
        indexes = [
            models.Index(Lower("name"), name="former_name_lower"),
            models.Index(look_of("name"), condition=models.Q(withdrawn=True), name="former_name_withdrawn"),
        ]


class Block(models.Model):
    """`account` wants nothing to do with `blocked`, or with its bots."""

    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    account = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        db_table = "block"
        constraints = [models.UniqueConstraint(fields=["account", "blocked"], name="block_once")]


class Token(models.Model):
    id = models.TextField(primary_key=True, default=new_id, db_collation="C")
    account = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="tokens")
    digest = models.BinaryField(unique=True)
    name = models.TextField()
    scopes = ArrayField(models.TextField())
    created_at = models.DateTimeField(default=clock.now)
    expires_at = models.DateTimeField(null=True)
    last_used_at = models.DateTimeField(null=True)
    # From signing up or logging in, as opposed to one made for a program.
    login = models.BooleanField(default=False)
    # The host or scheme of the app that got it through OAuth. Its `client_id` is then the name.
    app = models.TextField(null=True)

    class Meta:
        db_table = "token"
        indexes = [
            models.Index(
                fields=["expires_at"], condition=models.Q(expires_at__isnull=False), name="token_expiry"
            )
        ]


class Authorization(models.Model):
    """An OAuth code or device code, until a day after it has expired."""

    digest = models.BinaryField(primary_key=True)
    client_id = models.TextField()
    scope = models.TextField()
    expires_at = models.DateTimeField(db_index=True)
    redirect_uri = models.TextField(default="")
    code_challenge = models.TextField(default="")
    user_code = models.TextField(null=True, unique=True)
    polled_at = models.DateTimeField(null=True)
    # Who answered, and for whom. Whatever ends that login takes the answer back.
    login = models.ForeignKey(Token, null=True, on_delete=models.CASCADE, related_name="+")
    account = models.ForeignKey(Account, null=True, on_delete=models.CASCADE, related_name="+")
    denied = models.BooleanField(default=False)
    # What the code was exchanged for. It is no foreign key, since a code stays spent once that is revoked.
    token_id = models.TextField(null=True)

    class Meta:
        db_table = "oauth_authorization"


class RateWindow(models.Model):
    """Requests counted against one limit. The table is unlogged, so counting flushes no disk."""

    key = models.TextField(primary_key=True, db_collation="C")
    used = models.IntegerField()
    ends_at = models.DateTimeField()

    class Meta:
        db_table = "rate_window"

"""Ordinary tables. Devices and mailboxes themselves are destinations of the outbox."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Lower

from events import clock
from server.accounts.models import Account
from server.notices.outbox import KINDS, Kind


class Preferences(models.Model):
    """What a person wants to be told, and their address. An account without a row has the defaults."""

    account = models.OneToOneField(Account, primary_key=True, on_delete=models.CASCADE, related_name="+")
    # Those not wanted, so that a kind which a later release adds is on.
    muted = ArrayField(models.TextField(), default=list)
    # Not unique, or a refusal would tell that an address is known.
    email = models.TextField(null=True)
    email_verified = models.BooleanField(default=False)
    email_notices = models.BooleanField(default=False)
    # In every mail of notices. All that it can do is turn those off.
    unsubscribe_code = models.TextField(null=True, unique=True)

    class Meta:
        db_table = "notice_preferences"
        indexes = [models.Index(Lower("email"), name="preferences_email")]

    @property
    def kinds(self) -> list[Kind]:
        return [kind for kind in KINDS if kind not in self.muted]


class Code(models.Model):
    """The digest of a code that proves an address or recovers an account."""

    digest = models.BinaryField(primary_key=True)
    account = models.ForeignKey(Account, on_delete=models.CASCADE, related_name="+")
    purpose = models.TextField()
    # For a mailed code, a digest of the password's hash and the address. It is void once they differ.
    stamp = models.BinaryField(null=True)
    created_at = models.DateTimeField(default=clock.now)
    expires_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "account_code"

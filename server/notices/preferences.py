"""What a person wants to be told, and their e-mail address. Their destinations are kept true to it."""

import secrets
from collections.abc import Collection

from django.db import transaction
from msgspec import UNSET, UnsetType

from events import clock
from games.engine.errors import Invalid
from games.refusal import Refusal
from server.accounts import people
from server.accounts.models import Account
from server.accounts.rates import Policy
from server.accounts.tokens import Caller
from server.notices import codes, mail, outbox
from server.notices.models import Preferences
from server.notices.outbox import KINDS, Kind
from server.notices.webhooks import destinations
from server.notices.webhooks.destinations import FORMATS
from server.notices.webhooks.models import Delivery, Destination

VERIFICATION_MAILS = Policy("verification_mails", 5, 3600)
VERIFICATION_MAILS_TO = Policy("verification_mails_to", 10, 86_400)


def of(account_id: str) -> Preferences:
    return Preferences.objects.filter(account_id=account_id).first() or Preferences(account_id=account_id)


@transaction.atomic
def change(
    caller: Caller, email: str | UnsetType | None, kinds: Collection[Kind] | None, by_mail: bool | None
) -> None:
    """Set what is given. An address that is not verified, new or not, is mailed a code."""
    if email is UNSET and kinds is None and by_mail is None:
        return
    account = people.locked(caller.id)
    chosen = of(account.id)
    if (isinstance(email, str) or by_mail) and account.kind != "player":
        raise Refusal(
            "forbidden",
            "Only a player has an e-mail address. Set a password to become one.",
            reason="guest_has_no_email",
        )
    if email is not UNSET:
        _set_address(chosen, None if email is None else mail.address(email))
    if kinds is not None:
        chosen.muted = [kind for kind in KINDS if kind not in kinds]
    if by_mail is not None:
        chosen.email_notices = by_mail
    _save(chosen)


@transaction.atomic
def verify(caller: Caller, code: str) -> None:
    account = people.locked(caller.id)
    chosen = of(account.id)
    if not codes.spend(account, chosen.email, code, ["verification"]):
        raise Invalid("The code is wrong, has expired or has been used.", "code", reason="wrong_email_code")
    codes.of(account.id, "verification").delete()
    chosen.email_verified = True
    _save(chosen)


@transaction.atomic
def unsubscribe(code: str) -> None:
    """Stop the mails of notices that carry this code."""
    mine = Preferences.objects.filter(unsubscribe_code=code)
    # Not `people.locked`: an account that is suspended may unsubscribe too.
    Account.objects.select_for_update(no_key=True).filter(id__in=mine.values("account_id")).first()
    if (chosen := mine.first()) is None:
        raise Refusal(
            "not_found",
            "This link is out of date or cut short, so nothing has stopped."
            " Use the one in the latest mail, or your account page.",
            reason="stale_unsubscribe_link",
        )
    chosen.email_notices = False
    _save(chosen)


def mail_code(account_id: str, purpose: codes.Purpose) -> None:
    """Queue a mail. Its code is made when it is sent, so that the outbox holds none."""
    for mailbox in Destination.objects.filter(account_id=account_id, channel="code_mail"):
        outbox.add([Delivery(destination=mailbox, event=purpose, match_id="", version=0, due_at=clock.now())])


def forget_address(account_id: str) -> None:
    """For a transaction that holds the account's row."""
    chosen = of(account_id)
    _set_address(chosen, None)
    _save(chosen)


def _set_address(chosen: Preferences, email: str | None) -> None:
    owner = chosen.account_id
    if email is not None:
        mail.require()
    if email != chosen.email:
        destinations.remove(Destination.objects.filter(account_id=owner, channel__in=["email", "code_mail"]))
        codes.of(owner, "verification", "recovery").delete()
        chosen.email, chosen.email_verified = email, False
        chosen.unsubscribe_code = email and secrets.token_urlsafe(18)
        if email:
            _add_mailbox(owner, "code_mail", email)
    if email and not chosen.email_verified:
        mail.count((VERIFICATION_MAILS, owner), (VERIFICATION_MAILS_TO, mail.mailbox(email)))
        mail_code(owner, "verification")


def _save(chosen: Preferences) -> None:
    chosen.save()
    own = Destination.objects.filter(account_id=chosen.account_id)
    if not (chosen.email and chosen.email_verified and chosen.email_notices):
        destinations.remove(own.filter(channel="email"))
    elif not own.filter(channel="email").exists():
        _add_mailbox(chosen.account_id, "email", chosen.email)
    personal = own.exclude(channel__in=[*FORMATS, "code_mail"])
    personal.update(events=chosen.kinds)
    Delivery.objects.filter(destination__in=personal, event__in=chosen.muted, due_at__isnull=False).delete()


def _add_mailbox(owner: str, channel: str, email: str) -> None:
    Destination.objects.create(account_id=owner, owner_id=owner, channel=channel, address=email, events=[])

"""Getting back into an account whose password is forgotten, with a code that was kept or is mailed."""

from django.db import transaction
from django.db.models.functions import Lower

from events.jobs import SWEEPER, Claim, Job
from games.refusal import Refusal
from server.accounts import names, passwords, people, tokens
from server.accounts.models import Account
from server.accounts.rates import Policy
from server.accounts.tokens import Caller
from server.notices import codes, mail, preferences
from server.notices.models import Preferences

RECOVERY_MAILS_TO = Policy("recovery_mails_to", 5, 3600)
RECOVERY = Job("recovery", SWEEPER)
"""Its items are the addresses, known or not, for which a mail was asked."""


@transaction.atomic
def new_code(caller: Caller) -> str:
    account = people.locked(caller.id)
    people.own_token(caller)
    if account.kind != "player":
        raise Refusal(
            "forbidden",
            "Only a player has a password to recover. Set one to become a player.",
            reason="guest_has_no_password",
        )
    codes.of(account.id, "kept").delete()
    return codes.issue(account, "kept")


def has_code(account_id: str) -> bool:
    return codes.of(account_id, "kept").exists()


def ask_for_mail(email: str) -> None:
    """Does the very same for any address, so that neither the answer nor its time tells of an account."""
    mail.require()
    email = mail.address(email).lower()
    mail.count((RECOVERY_MAILS_TO, mail.mailbox(email)))
    RECOVERY.schedule(email)


@RECOVERY.handler
def queue_mails(claim: Claim) -> None:
    """A mail for each account that has verified the address."""
    verified = Preferences.objects.filter(email_verified=True, account__suspended=False)
    with transaction.atomic():
        for chosen in verified.alias(lowered=Lower("email")).filter(lowered=claim.id):
            preferences.mail_code(chosen.account_id, "recovery")


def recover(username: str, code: str, password: str, login_name: str) -> tuple[Account, str]:
    """Spend the code on a new password and a new login, which is then the only one."""
    new_hash = passwords.hashed(password)
    wrong = Refusal(
        "unauthenticated",
        "The username or the code is wrong, or the code has expired.",
        reason="wrong_recovery_code",
    )
    owner, found = codes.owner_of(code), names.holder(username.strip())
    if found is None or found.id != owner:
        raise wrong
    with transaction.atomic():
        account = people.locked(found.id)
        email = preferences.of(account.id).email
        mailed = codes.spend(account, email, code, ["recovery"])
        if not (mailed or codes.spend(account, email, code, ["kept"])):
            raise wrong
        people.set_password(account, new_hash, address_proven=mailed)
        return account, tokens.issue(account, login_name, login=True)[1]

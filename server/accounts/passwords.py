"""Storing passwords, and checking them no faster than a person types."""

import unicodedata

from django.conf import settings
from django.contrib.auth.hashers import check_password, make_password

from games.engine.errors import Invalid
from server.accounts import rates
from server.accounts.models import Account
from server.accounts.rates import Policy

SHORTEST, LONGEST = 8, 256

GUESSES = Policy("wrong_passwords", 10, 900)
# A limit on an account alone would let anyone lock its owner out. So guesses from all addresses
# together only lower what each address may try, and the owner's own address still has its share.
GUESSES_FROM_ANYWHERE = Policy("wrong_passwords_anywhere", 50, 900)
GUESSES_UNDER_ATTACK = GUESSES._replace(requests=2)


def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Invalid(
            f"A password is {SHORTEST} to {LONGEST} characters long.",
            "password",
            reason="wrong_password_length",
            params={"least": SHORTEST, "most": LONGEST},
        )
    return make_password(_normal(password))


def is_right(account: Account, password: str, address: str) -> bool:
    """Whether this is the account's password. Refuses to say after too many wrong ones."""
    if not settings.TATAMI_RATE_LIMITS:
        return _matches(account, password)
    # Counted before the check, or guesses sent at once would all get through.
    charges = [(GUESSES, f"{account.id} {address}"), (GUESSES_FROM_ANYWHERE, account.id)]
    here, anywhere = rates.count(charges)
    rates.enforce([here._replace(policy=GUESSES_UNDER_ATTACK) if anywhere.over else here])
    if right := _matches(account, password):
        rates.refund(charges)
    return right


def _matches(account: Account, password: str) -> bool:
    return bool(account.password) and check_password(_normal(password), account.password)


def _normal(password: str) -> str:
    """Keyboards differ in how they spell the same accented letter."""
    return unicodedata.normalize("NFKC", password)

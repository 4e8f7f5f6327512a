"""Usernames: which may be had, and whose one is. No name can pass for another."""

import re
import secrets

from django.db import IntegrityError, transaction
from django.db.models.functions import Lower

from games.engine.errors import Invalid
from games.refusal import Refusal
from games.server.accounts.models import Account

_WELL_FORMED = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{1,31}")
_LOOK_ALIKES = str.maketrans("01i", "oll", "-_")
_RESERVED_WORDS = (
    *("ai", "easy", "medium", "hard"),
    *("guest", "anonymous", "deleted", "erased", "null", "open", "link"),
    *("tatami", "admin", "administrator", "moderator", "official", "operator", "root"),
    *("server", "staff", "support", "system"),
)


def _look(name: str) -> str:
    return name.lower().translate(_LOOK_ALIKES).replace("rn", "m")


_RESERVED = re.compile(f"me|(?:{'|'.join(map(_look, _RESERVED_WORDS))})+")


def check(name: str) -> None:
    """Refuse a name that nobody may choose."""
    if not _WELL_FORMED.fullmatch(name):
        raise Invalid(
            "A username is 2 to 32 ASCII letters, digits, `-` or `_`, and starts with a letter or digit.",
            "username",
        )
    first_word = re.split("[-_]", name)[0]
    unnumbered = name.rstrip("0123456789-_")
    if _look(first_word) == "guest" or any(_RESERVED.fullmatch(_look(each)) for each in (name, unnumbered)):
        raise Refusal("name_taken", f"The name `{name}` is reserved.")


def for_guest() -> str:
    return "guest-" + "".join(secrets.choice("23456789") for _ in range(8))


def claim(account: Account, name: str) -> None:
    """Store the account under this name. The database decides who was first."""
    account.username = name
    try:
        with transaction.atomic():
            account.save()
    except IntegrityError:
        raise Refusal("name_taken", f"The name `{name}`, or one that looks like it, is taken.") from None


def find(name: str) -> Account | None:
    """The account that has this name today, in any case."""
    if not _WELL_FORMED.fullmatch(name):
        return None
    return Account.objects.alias(lowered=Lower("username")).filter(lowered=name.lower()).first()

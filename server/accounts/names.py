"""Usernames: which may be had, and whose one is. No name can pass for another."""

import re
import secrets
from typing import Any

from django.db import transaction
from django.db.models import Case, Exists, ExpressionWrapper, OuterRef, QuerySet, TextField, Value, When
from django.db.models.functions import Lower

from events import clock
from events.sql import hold_lock
from games.engine.errors import Invalid
from games.refusal import Refusal
from server import signals
from server.accounts.models import Account, FormerName, look_of

# Shown in place of a name. Each has a space, so it is nobody's.
ERASED, SUSPENDED = "Deleted player", "Suspended player"
SHOWN_SQL = f"CASE WHEN a.suspended AND a.username IS NOT NULL THEN '{SUSPENDED}' ELSE a.username END"
"""As `shown`, for the account `a`, but null once it is erased."""
FORMER_NAMES_KEPT = 100

_WELL_FORMED = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{1,31}")
_LOOK_ALIKES = str.maketrans("01i", "oll", "-_")
_RESERVED_WORDS = (
    *("ai", "easy", "medium", "hard", "expert"),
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
            reason="malformed_name",
        )
    first_word = re.split("[-_]", name)[0]
    unnumbered = name.rstrip("0123456789-_")
    if _look(first_word) == "guest" or any(_RESERVED.fullmatch(_look(each)) for each in (name, unnumbered)):
        raise Refusal(
            "name_taken", f"The name `{name}` is reserved.", reason="name_reserved", params={"name": name}
        )


def made_up(word: str) -> str:
    return f"{word}-" + "".join(secrets.choice("23456789") for _ in range(8))


@transaction.atomic
def claim(account: Account, name: str) -> None:
    """Store the account under this name. A unique index would refuse it too, but Postgres logs that."""
    hold_lock(f"name {_look(name)}")
    if _lookalikes(Account.objects.exclude(id=account.id), "username", name) or _lookalikes(
        FormerName.objects.filter(withdrawn=True), "name", name
    ):
        raise Refusal(
            "name_taken", f"The name `{name}`, or one that looks like it, is taken.", params={"name": name}
        )
    account.username = name
    account.save()


def _lookalikes(rows: QuerySet[Any], column: str, name: str) -> bool:
    theirs, wanted = (ExpressionWrapper(look_of(each), TextField()) for each in (column, Value(name)))
    return bool(rows.alias(look=theirs).filter(look=wanted).exists())


def rename(account: Account, name: str, *, withdraw: bool = False) -> None:
    """Give a locked account a new name. With `withdraw`, nobody can have the old one again."""
    old = str(account.username)
    claim(account, name)
    former = account.former_names
    former.update_or_create(name=old, defaults={"until": clock.now(), "withdrawn": withdraw})
    oldest = former.filter(withdrawn=False).order_by("-until")[FORMER_NAMES_KEPT:]
    former.filter(name__in=oldest.values("name")).delete()
    signals.name_changed.send(None, accounts=[account.id])


def shown(account: Account) -> str:
    """What others see the account called."""
    if account.username is None:
        return ERASED
    return SUSPENDED if account.suspended else account.username


def unless_suspended(column: str) -> Case:
    """A column of names from elsewhere, in which those of suspended accounts are hidden too."""
    suspended = Account.objects.filter(suspended=True).alias(lowered=Lower("username"))
    is_theirs = Exists(suspended.filter(lowered=Lower(OuterRef(column))))
    return Case(When(is_theirs, then=Value(SUSPENDED)), default=column, output_field=TextField())


def holder(name: str) -> Account | None:
    """The account that logs in with this name, in any case.

    That is its name today, or one that a moderator withdrew: its owner may not know the new one.
    """
    name = bare(name)
    if not _WELL_FORMED.fullmatch(name):
        return None
    current = Account.objects.alias(lowered=Lower("username")).filter(lowered=name.lower()).first()
    return current or _last_holder(name, withdrawn=True)


def find(player: str) -> Account | None:
    """The account meant by `name`, `@name` or an id, unless it has been erased.

    An id wins over a name, except after `@`. A current name wins over a former one, and of those who
    gave a name up, the last wins.
    """
    name = bare(player)
    if not _WELL_FORMED.fullmatch(name):
        return None
    ways = (holder, _with_id) if "@" in player else (_with_id, holder)
    account = next(filter(None, (way(name) for way in (*ways, _last_holder))), None)
    return account if account and account.username else None


def require(player: str, *, suspended: bool = False) -> Account:
    """As `find`, or else a `not_found` that names the cause. It finds the `suspended` only if asked to."""
    account = find(player)
    if account is None:
        raise Refusal.because("not_found", why_unknown(player))
    if account.suspended and not suspended:
        raise Refusal("not_found", "That account has been suspended.", reason="player_suspended")
    return account


def could_be_found(player: str) -> bool:
    """Whether the text has the form of a name or an id."""
    return bool(_WELL_FORMED.fullmatch(bare(player)))


def why_unknown(player: str) -> Invalid:
    """The fault for when `find` has found nobody."""
    name = bare(player)
    if name.lower().startswith("ai:"):
        return Invalid("An AI level is not an account.", reason="level_is_no_account")
    if not could_be_found(player):
        detail = "That is neither a name nor an id: those are 2 to 32 ASCII letters, digits, `-` or `_`."
        return Invalid(detail, reason="malformed_name")
    if _with_id(name):
        return Invalid("That account has been erased.", reason="player_erased")
    return Invalid(f"No account is named {name!r}.", reason="no_such_player", params={"name": name})


def bare(player: str) -> str:
    return player.strip().removeprefix("@")


def _with_id(account_id: str) -> Account | None:
    return Account.objects.filter(id=account_id).first()


def _last_holder(name: str, **conditions: bool) -> Account | None:
    former = FormerName.objects.alias(lowered=Lower("name")).filter(lowered=name.lower(), **conditions)
    last = former.select_related("account").order_by("-until").first()
    return last.account if last else None

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from server import signals
from server.accounts.models import Account
from server.matches.commands import withdrawal
from server.matches.models import (
    IdempotencyKey,
    Label,
    Nicknames,
    Participant,
    StoredEdition,
    UploadedEdition,
)


@receiver(signals.post_erase)
def leave_matches(accounts: list[str], **_: Any) -> None:
    """Erasing an account waits for a match that is being made for it, which is now there to be left."""
    withdrawal.withdraw(*accounts)


@receiver(signals.post_erase)
def erase_names_in_imports(accounts: list[str], **_: Any) -> None:
    Label.objects.filter(account__in=accounts).update(name=None)


@receiver(signals.post_erase)
def erase_given_names(accounts: list[str], **_: Any) -> None:
    Nicknames.objects.filter(account__in=accounts).delete()
    UploadedEdition.objects.filter(account__in=accounts).delete()


@receiver(signals.suspended)
def leave_open_matches(accounts: list[str], **_: Any) -> None:
    """Running matches are left to the clock, so a ban that is soon lifted costs none of them."""
    withdrawal.leave_open_matches(accounts)


@receiver(signals.blocked)
def part_at_open_tables(account: str, others: list[str], **_: Any) -> None:
    withdrawal.part(account, others)


@receiver(signals.personal_data)
def matches_and_uploads(account: Account, **_: Any) -> dict[str, Any]:
    """A match's moves are in its export, which holds secrets until the match has ended."""
    parts = Participant.objects.filter(account=account.id).order_by("listed_at", "match_id")
    about = {name: F(f"match__{name}") for name in ("game", "status", "origin", "rated")}
    columns = ("creator", "seated", "invited", "listed_at", "ended_at")
    keys = IdempotencyKey.objects.filter(account=account.id).order_by("created_at")
    return {
        "matches": list(parts.values(*columns, id=F("match_id"), **about)),
        "names_in_imports": list(Label.objects.filter(account=account.id).values_list("name", flat=True)),
        "editions": list(
            StoredEdition.objects.filter(uploader=account.id).order_by("id").values("id", "game")
        ),
        "edition_names": list(
            UploadedEdition.objects.filter(account=account.id).values("id", "name", "created_at")
        ),
        "nicknames": list(Nicknames.objects.filter(account=account.id).values("match", "names")),
        "idempotency_keys": list(keys.values("key", "created_at", "made")),
    }

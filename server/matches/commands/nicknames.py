"""Names for the people who share one account's screen, given as the seats `me:NAME`."""

from collections.abc import Sequence

from games.engine.errors import Invalid
from games.record.match import AnyMatch
from server import texts
from server.matches.models import Nicknames

PREFIX = "me:"
LONGEST = 32


def given_in(seats: Sequence[str]) -> list[str | None]:
    """One for each seat, or None."""
    found: list[str | None] = []
    for number, seat in enumerate(seats):
        try:
            found.append(_checked(seat.removeprefix(PREFIX)) if seat.startswith(PREFIX) else None)
        except Invalid as fault:
            raise Invalid(fault.detail, "seats", number, reason=fault.reason, params=fault.params) from None
    return found


def store(match: AnyMatch, given: Sequence[str | None]) -> None:
    """For a new match, whose accounts are safe from erasure. A rematch has the names of the match before."""
    settings = match.settings
    if settings.rematch_of:
        earlier = Nicknames.objects.filter(match=settings.rematch_of, account__in=match.accounts)
        Nicknames.objects.bulk_create(
            Nicknames(account=row.account, match=match.id, names=row.names) for row in earlier
        )
    elif settings.creator and any(given):
        Nicknames.objects.create(account=settings.creator, match=match.id, names=given)


def _checked(typed: str) -> str:
    name = texts.line(typed, "A nickname", "seats")
    if len(name) > LONGEST:
        raise Invalid(
            f"A nickname has at most {LONGEST} characters.",
            reason="too_long",
            params={"most": LONGEST, "of": "characters"},
        )
    return name

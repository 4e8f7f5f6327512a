"""Where a match on this server came from, and who vouches for it."""

from typing import Literal, TypeAlias

from games.record.match import AnyMatch
from games.record.names import Hidden, People

Provenance: TypeAlias = Literal["played_here", "signed", "unsigned"]


def signed_by(match: AnyMatch, people: People) -> str | None:
    """The key that signed an import, for as long as its seats show the names that were signed."""
    key = match.settings.signed_by
    if key is None:
        return None
    seated = (people.get(account) for account in match.accounts)
    return (
        key if all(person and person.name and not isinstance(person, Hidden) for person in seated) else None
    )


def provenance(match: AnyMatch, people: People) -> Provenance:
    if match.settings.origin != "import":
        return "played_here"
    return "signed" if signed_by(match, people) else "unsigned"

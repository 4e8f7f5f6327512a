"""What a match must be like to count for ratings."""

from collections.abc import Sequence

from games.engine.editions import STANDARD
from games.engine.errors import Invalid
from games.engine.game import Game
from games.record.events import Created
from server.accounts.models import Account


def check_settings(game: Game, settings: Created) -> None:
    places = settings.places
    levels = [place.level for place in places if place.level]
    if not game.competitive:
        raise Invalid(f"{game.name} is co-operative, so it cannot be rated.", "rated")
    if settings.edition != STANDARD:
        raise Invalid(f"A rated match uses the edition {STANDARD}.", "edition")
    if settings.seed_chosen:
        raise Invalid("A rated match cannot have a chosen seed.", "seed")
    if settings.visibility != "public":
        raise Invalid("A rated match must be public.", "visibility")
    if len(set(levels)) < len(levels):
        raise Invalid("A rated match cannot seat one AI level twice.", "seats")
    if obstacle := obstacle_among([place.account for place in places if place.account]):
        raise Invalid(obstacle, "seats")


def obstacle_among(accounts: Sequence[str]) -> str | None:
    """Why these accounts, one for each seat, may not meet in a rated match."""
    rows = list(Account.objects.filter(id__in=accounts).values_list("id", "kind", "owner_id"))
    if any(kind == "guest" for _, kind, _ in rows):
        return "A guest cannot play a rated match; PATCH /me with a username and password makes one a player."
    if len(set(accounts)) < len(accounts):
        return "A rated match cannot seat one account twice."
    if len({owner or account for account, _, owner in rows}) < len(rows):
        return "A rated match cannot seat two accounts that have one owner."
    return None

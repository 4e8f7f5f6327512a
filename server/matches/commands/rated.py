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
        raise Invalid(
            f"{game.name} is co-operative, so it cannot be rated.",
            "rated",
            reason="cooperative_rated",
            params={"game": game.id},
        )
    if settings.edition != STANDARD:
        raise Invalid(
            f"A rated match uses the edition {STANDARD}.",
            "edition",
            reason="rated_needs_standard_edition",
            params={"edition": STANDARD},
        )
    if settings.seed_chosen:
        raise Invalid("A rated match cannot have a chosen seed.", "seed", reason="rated_with_seed")
    if settings.visibility != "public":
        raise Invalid("A rated match must be public.", "visibility", reason="rated_must_be_public")
    if len(set(levels)) < len(levels):
        raise Invalid(
            "A rated match cannot seat one AI level twice.", "seats", reason="rated_with_level_twice"
        )
    if obstacle := obstacle_among([place.account for place in places if place.account]):
        raise obstacle.under("seats")


def obstacle_among(accounts: Sequence[str]) -> Invalid | None:
    """Why these accounts, one for each seat, may not meet in a rated match."""
    rows = list(Account.objects.filter(id__in=accounts).values_list("id", "kind", "owner_id"))
    if any(kind == "guest" for _, kind, _ in rows):
        detail = (
            "A guest cannot play a rated match; PATCH /me with a username and password makes one a player."
        )
        return Invalid(detail, reason="guest_in_rated_match")
    if len(set(accounts)) < len(accounts):
        return Invalid("A rated match cannot seat one account twice.", reason="rated_with_account_twice")
    if len({owner or account for account, _, owner in rows}) < len(rows):
        return Invalid(
            "A rated match cannot seat two accounts that have one owner.", reason="rated_with_one_owner"
        )
    return None

"""How well an account plays beside the AI's levels, for those who look into a charge of cheating."""

from collections.abc import Iterable
from statistics import fmean

from msgspec import Struct

from games.catalog import NotInstalled
from server.matches.storage import snapshots
from server.results.reviews import asking


class Accuracy(Struct):
    """An account's own decisions in one game, as one engine judges them. Forced moves do not count.

    `mean_loss` is null until a review with such a decision is done. `levels` has the same for the AI.
    """

    game: str
    engine: str
    unit: str
    levels: dict[str, float]
    reviewed: int = 0
    waiting: int = 0
    decisions: int = 0
    mean_loss: float | None = None


def accuracy(account: str, match_ids: Iterable[str]) -> list[Accuracy]:
    """Over those of the matches that are reviewed. The other ended ones are put in line."""
    found: dict[tuple[str, str], Accuracy] = {}
    losses: dict[tuple[str, str], list[float]] = {}
    for match_id in match_ids:
        try:
            loaded = snapshots.load(match_id)
        except NotInstalled:
            continue
        if not (loaded.match.ended and (seats := loaded.match.seats_of(account))):
            continue
        stored, engine = asking.enqueue(loaded, None), asking.engine_of(loaded)
        key = (loaded.ruleset.game.id, stored.engine)
        row = found.setdefault(key, Accuracy(*key, engine.unit, dict(engine.level_losses)))
        if stored.status != "done":
            row.waiting += 1
            continue
        own = losses.setdefault(key, [])
        own += asking.own_losses(stored, seats)
        row.reviewed += 1
        row.decisions, row.mean_loss = len(own), round(fmean(own), 4) if own else None
    return list(found.values())

"""A player's loss a decision over their reviewed matches."""

from collections.abc import Sequence
from statistics import fmean
from typing import Annotated

from msgspec import Meta, Struct

from games.review.shapes import DIGITS
from server.matches.storage import snapshots
from server.results.reviews import asking
from server.results.reviews.models import StoredReview


class ReviewedMatch(Struct):
    """A player's own decisions in one match. Forced moves and timeouts do not count."""

    match_id: str
    decisions: int
    mean_loss: float


class Trend(Struct):
    """A player's mean loss a decision, in `unit`. `levels` has the same for the AI."""

    unit: str
    levels: dict[str, float]
    mean_loss: float
    matches: Annotated[list[ReviewedMatch], Meta(description="Oldest first.")]


def trend(account: str, match_ids: Sequence[str]) -> Trend | None:
    """The matches are of one game. None if the account decided nothing in those that are reviewed."""
    reviews = StoredReview.objects.filter(status="done").only("moves").in_bulk(match_ids)
    loaded = snapshots.load_many([each for each in match_ids if each in reviews])
    matches, every = [], []
    for match in (each.match for each in loaded):
        if losses := asking.own_losses(reviews[match.id], match.seats_of(account)):
            matches.append(ReviewedMatch(match.id, len(losses), round(fmean(losses), DIGITS)))
            every += losses
    if not matches:
        return None
    engine = asking.engine_of(loaded[-1])
    return Trend(engine.unit, dict(engine.level_losses), round(fmean(every), DIGITS), matches)

"""Asking for a match's review, and reading it."""

from collections.abc import Collection
from typing import Annotated, Literal

import msgspec
from django.db import transaction
from msgspec import Meta, Struct

from events import clock
from events.jobs import Job
from events.sql import hold_lock
from games.engine.review import AnyReviewEngine
from games.record.views import Reader
from games.refusal import Refusal
from games.review.accounts import Ends
from games.review.engines import engine_for
from games.review.reviewing import engine_name, seat_sums
from games.review.shapes import MoveReview, SeatReview
from server.accounts import people, quotas
from server.accounts.models import Account
from server.matches.reads import access, queries
from server.matches.storage.snapshots import Loaded
from server.results.reviews.models import WAITING, StoredReview

REVIEW = Job("review", "search", lease_seconds=5)


class MatchReview(Struct):
    """The review of an ended match. `moves` and `seats` are empty until it is `done`."""

    status: Literal["queued", "running", "done", "failed"]
    progress: Annotated[float, Meta(ge=0, le=1)]
    engine: Annotated[str, Meta(description="The version of the engine that makes it.")]
    unit: Annotated[str, Meta(description="What values, losses and luck count, such as `honor`.")]
    levels: Annotated[dict[str, float], Meta(description="The mean loss a decision of each AI level.")]
    moves: list[MoveReview]
    seats: list[SeatReview]


def ask(match_id: str, reader: Reader) -> MatchReview:
    loaded = ended(match_id, reader)
    # A person's bots stand in line with them.
    account = Account.objects.get(id=reader.account)
    return _shown(loaded, enqueue(loaded, account.owner_id or account.id))


def read(match_id: str, reader: Reader) -> MatchReview:
    loaded = ended(match_id, reader)
    stored = StoredReview.objects.filter(match=loaded.match.id).first()
    if _is_demo(loaded) and (stored is None or stored.engine != engine_name(engine_of(loaded))):
        # The front page shows these to visitors, who have no account to ask with.
        stored = enqueue(loaded, None)
    if stored is None:
        raise Refusal(
            "not_found",
            "Nobody has asked for a review of this match yet. A POST here does.",
            reason="review_not_asked_for",
        )
    return _shown(loaded, stored)


@transaction.atomic
def enqueue(loaded: Loaded, account: str | None) -> StoredReview:
    """Put an ended match in line, unless today's engine has reviewed it or is about to."""
    match_id, engine, now = loaded.match.id, engine_name(engine_of(loaded)), clock.now()
    if account and not people.keep_present([account]):
        account = None
    hold_lock(f"review {match_id}")
    stored = StoredReview.objects.filter(match=match_id).first()
    if stored and (stored.status in WAITING or (stored.status, stored.engine) == ("done", engine)):
        return stored
    if account:
        waiting = StoredReview.objects.filter(asked_by=account, status__in=WAITING)
        quotas.check("waiting_reviews", account, waiting.count)
    stored = StoredReview(match=match_id, engine=engine, asked_by=account, asked_at=now)
    stored.save()
    REVIEW.schedule(match_id, account or "")
    return stored


def engine_of(loaded: Loaded) -> AnyReviewEngine:
    return engine_for(loaded.ruleset.game, loaded.ruleset.rules, len(loaded.match.seats))


def moves_of(stored: StoredReview) -> list[MoveReview]:
    return msgspec.json.decode(stored.moves, type=list[MoveReview])


def own_losses(stored: StoredReview, seats: Collection[int]) -> list[float]:
    """Of the decisions that the people in these seats made themselves."""
    moves = [move for move in moves_of(stored) if move.seat in seats]
    return [move.loss for move in moves if move.by == "player" and move.grade != "forced"]


def _is_demo(loaded: Loaded) -> bool:
    """No other import is public."""
    settings = loaded.match.settings
    return (settings.origin, settings.visibility) == ("import", "public")


def ended(match_id: str, reader: Reader) -> Loaded:
    loaded = queries.visible(match_id, reader)
    access.require_ended(loaded.match)
    return loaded


def _shown(loaded: Loaded, stored: StoredReview) -> MatchReview:
    engine = engine_of(loaded)
    levels = dict(engine.level_losses)
    shown = MatchReview(stored.status, stored.progress, stored.engine, engine.unit, levels, [], [])  # type: ignore[arg-type]
    if stored.status == "done":
        shown.moves = moves_of(stored)
        ends = msgspec.json.decode(stored.ends, type=Ends | None)
        shown.seats = seat_sums(len(loaded.match.seats), loaded.ruleset.game.competitive, shown.moves, ends)
    return shown

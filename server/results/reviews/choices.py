"""Every action that was open at one reviewed decision, with its grade."""

from itertools import islice
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from games.record.views import Reader
from games.refusal import Refusal
from games.review.decisions import graded_choices
from games.review.played import played_in
from games.review.reviewing import engine_name
from games.review.shapes import GradedAction
from server.matches.storage import log
from server.results.reviews import asking
from server.results.reviews.models import StoredReview


class ReviewedDecision(Struct):
    """One decision, judged by what its seat knew then."""

    version: int
    seat: int
    unit: str
    actions: Annotated[list[GradedAction], Meta(description="Every legal action, best first.")]


def at(match_id: str, reader: Reader, version: str) -> ReviewedDecision:
    loaded = asking.ended(match_id, reader)
    engine = asking.engine_of(loaded)
    stored = StoredReview.objects.filter(match=loaded.match.id, status="done").first()
    if stored is None or stored.engine != engine_name(engine):
        detail = "This match has no finished review by today's engine. Ask for its review first."
        raise Refusal("not_found", detail, reason="review_not_current")
    moves = asking.moves_of(stored)
    number = next((n for n, move in enumerate(moves) if str(move.version) == version), None)
    if number is None:
        raise Refusal("not_found", "The review has no move of this version.", reason="no_such_reviewed_move")
    move, values = moves[number], msgspec.json.decode(stored.action_values, type=list[list[float]])[number]
    replay = log.replay(loaded.match.id)
    steps = played_in(replay.ruleset, replay.match, replay.events).steps()
    state, played, _ = next(islice(steps, number, None))
    actions = graded_choices(engine, loaded.ruleset.rules, state, played.action, values)
    return ReviewedDecision(move.version, move.seat, engine.unit, actions)

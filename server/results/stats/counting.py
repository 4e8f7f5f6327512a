"""From a finished match to its players' results."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from events.followers import Follower
from events.jobs import FAULTS
from events.order import Recorded
from events.projections import Projection, Table
from games.engine.breakdown import Finish
from games.ids import AI_PREFIX
from games.record.fold import Replay
from server.matches.storage import log
from server.matches.storage.projections import MATCHES
from server.results.stats import totals
from server.results.stats.models import PlayerResult

logger = logging.getLogger(__name__)

NOT_COUNTED = ("import", "fork")
"""Origins. An import's players are strangers, and a fork's began from another's position."""


def results(replay: Replay) -> list[PlayerResult]:
    match = replay.match
    settings, result = match.settings, match.result
    if result is None or match.ended_at is None or settings.origin in NOT_COUNTED:
        return []
    facts = list(replay.facts())
    rows: dict[str, PlayerResult] = {}
    for number in sorted(range(len(match.seats)), key=lambda n: (n not in result.winners, result.ranks[n])):
        seat, won = match.seats[number], number in result.winners
        player = seat.account or f"{AI_PREFIX}{seat.level}"
        # Rivals who share a screen share its account, and nothing says which of them owns it.
        shared = seat.account and replay.ruleset.game.competitive and len(match.seats_of(seat.account)) > 1
        if shared or player in rows:
            continue
        # What the AI made of a seat that was left is not that player's score.
        score = result.scores[number] if result.scores and seat.left is None else None
        finish = Finish(number, match.playing().state, facts, won, played_out=score is not None)
        rows[player] = PlayerResult(
            match=match.id,
            player=player,
            game=settings.game,
            public=settings.visibility == "public",
            seats=len(match.seats),
            rank=result.ranks[number],
            won=won,
            score=score,
            breakdown=_breakdown(replay, finish) if seat.account else None,
            ended_at=match.ended_at,
        )
    return list(rows.values())


RESULTS = Projection(
    "statistics",
    MATCHES,
    [Table(PlayerResult, "match", ["counted"])],
    results,
    after=["finished"],
    then=totals.add,
)


def _uncounted(matches: Iterable[str] | None = None) -> set[str]:
    rows = PlayerResult.objects.filter(counted=False)
    return set((rows if matches is None else rows.filter(match__in=matches)).values_list("match", flat=True))


def _with_uncounted(events: Sequence[Recorded]) -> list[Recorded]:
    uncounted = _uncounted([log.match_of(event) for event in events])
    return [event for event in events if log.match_of(event) in uncounted]


def _count(event: Recorded) -> None:
    """Results that an earlier release wrote, or `rebuild`. That release counted rivals on one screen."""
    match_id = log.match_of(event)
    seats = list(PlayerResult.objects.filter(match=match_id).values_list("seats", flat=True))
    if seats and len(seats) < seats[0]:
        RESULTS.write(match_id, MATCHES.fold(match_id))
    totals.add(match_id)


Follower("totals", log.MATCHES, ["finished"], _count, narrow=_with_uncounted, unfollowed=_uncounted)


def _breakdown(replay: Replay, finish: Finish) -> Any:
    """A fault in an installed game costs its own figures, and not the match's result."""
    try:
        made = replay.ruleset.rules.breakdown(finish)
        if made is None:
            return None
        plain = msgspec.json.decode(msgspec.json.encode(made))
        msgspec.convert(plain["parts"], dict[str, float])
    except FAULTS:
        where = {"game": replay.ruleset.game.id, "match": replay.match.id}
        logger.exception("The game's `breakdown` failed", extra=where)
        return None
    return plain

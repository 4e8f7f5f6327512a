"""From a finished match to its players' results."""

import logging
import time
from typing import Any

import msgspec
from django.db import transaction

from games.catalog import GAMES
from games.engine.breakdown import Finish
from games.ids import AI_PREFIX
from games.record.fold import Replay
from games.server.matches.models import Participant
from games.server.matches.storage import log
from games.server.stats.models import PlayerResult, Uncounted

logger = logging.getLogger(__name__)

NOT_COUNTED = ("import", "fork")
"""Origins. An import's players are strangers, and a fork's began from another's position."""
COLUMNS = ("game", "public", "seats", "rank", "won", "score", "breakdown", "ended_at")


def count(match_id: str) -> None:
    """Counting a match twice changes nothing."""
    PlayerResult.objects.bulk_create(results(log.replay(match_id)), ignore_conflicts=True)


def results(replay: Replay) -> list[PlayerResult]:
    match, facts = replay.match, list(replay.facts())
    settings, result = match.settings, match.result
    if result is None or match.ended_at is None or settings.origin in NOT_COUNTED:
        return []
    rows: dict[str, PlayerResult] = {}
    for number in sorted(range(len(match.seats)), key=lambda n: (n not in result.winners, result.ranks[n])):
        seat, won = match.seats[number], number in result.winners
        player = seat.account or f"{AI_PREFIX}{seat.level}"
        if player in rows:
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


def catch_up(player: str | None = None, seconds: float = 0.1) -> None:
    """Count older matches, this player's or anyone's, for about so long."""
    waiting = Uncounted.objects.filter(game__in=list(GAMES))
    if player:
        waiting = waiting.filter(match__in=Participant.objects.filter(account=player).values("match_id"))
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        with transaction.atomic():
            uncounted = waiting.select_for_update(skip_locked=True).first()
            if uncounted is None:
                return
            try:
                with transaction.atomic():
                    count(uncounted.match)
            except (LookupError, ValueError, msgspec.MsgspecError):
                logger.exception(
                    "A match cannot be read, and is not counted", extra={"match": uncounted.match}
                )
            uncounted.delete()


def _breakdown(replay: Replay, finish: Finish) -> Any:
    """A fault in an installed game costs its own figures, and not the match's result."""
    try:
        made = replay.ruleset.rules.breakdown(finish)
        if made is None:
            return None
        plain = msgspec.json.decode(msgspec.json.encode(made))
        msgspec.convert(plain["parts"], dict[str, float])
    except Exception:
        logger.exception("The game's `breakdown` failed", extra={"match": replay.match.id})
        return None
    return plain

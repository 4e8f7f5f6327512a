from typing import Any

from django.dispatch import receiver

from games.record.match import AnyMatch
from games.server import signals
from games.server.ratings import ladder, rebuild


@receiver(signals.match_ended)
def rate(match: AnyMatch, **_: Any) -> None:
    if not (match.result and match.ended_at and match.settings.rated):
        return
    entrants = [
        ladder.Entrant(seat.account, seat.level, rank, stayed=seat.left is None)
        for seat, rank in zip(match.seats, match.result.ranks, strict=True)
    ]
    ladder.record(match.settings.game, match.id, match.ended_at, entrants, match.result.reason == "forfeit")


@receiver(signals.rebuilding)
def rebuild_ratings(check: bool, **_: Any) -> list[str]:
    return rebuild.rebuild(check)

"""Who won, once those who left are ranked below all who stayed longer."""

from collections.abc import Sequence

from games.engine.rules import Result
from games.record.events import Outcome
from games.record.match import AnyMatch


def completed(match: AnyMatch, result: Result, competitive: bool) -> Outcome:
    ranks = _ranks(match, result.ranks)
    winners = (
        _first(match, ranks) if competitive else tuple(n for n in result.winners if not match.seats[n].left)
    )
    return Outcome(result.scores, ranks, winners, "completed")


def abandoned(match: AnyMatch, out: Sequence[bool], competitive: bool) -> Outcome:
    """`out` says of each seat whether the game has eliminated it."""
    ranks = _ranks(match, [1 + (gone and competitive) for gone in out])
    return Outcome(None, ranks, _first(match, ranks) if competitive else (), "forfeit")


def _ranks(match: AnyMatch, in_game: Sequence[int]) -> tuple[int, ...]:
    order = [
        (1, -seat.left) if seat.left else (0, rank) for seat, rank in zip(match.seats, in_game, strict=True)
    ]
    return tuple(1 + sum(other < own for other in order) for own in order)


def _first(match: AnyMatch, ranks: Sequence[int]) -> tuple[int, ...]:
    return tuple(n for n, rank in enumerate(ranks) if rank == 1 and not match.seats[n].left)

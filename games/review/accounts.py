"""Each seat's result as a sum of its causes, and which of them decided the match."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from games.engine.review import AnyReviewEngine
from games.review.played import PlayedGame
from games.review.shapes import DIGITS, Cause, MoveReview, SeatAccount


class Ends(Struct, frozen=True):
    """By seat: what it could expect before any decision, and what it had after the last."""

    opening: list[float]
    result: list[float]
    played_out: bool
    """Whether every seat stayed until the rules ended the game."""


def ends_of(engine: AnyReviewEngine, played: PlayedGame) -> Ends | None:
    """None if no action was made."""
    steps = list(played.steps())
    if not steps:
        return None
    first, last = steps[0][0], steps[-1][2]
    dealt = sum(engine.fresh_deal(before) for before, _, _ in steps)
    return Ends(
        opening=[_rounded(value + dealt) for value in engine.prospects(first)],
        result=[_rounded(value) for value in engine.prospects(last)],
        played_out=played.rules.result(last) is not None and not played.left,
    )


def accounts_of(ends: Ends, moves: Sequence[MoveReview], competitive: bool) -> list[SeatAccount]:
    seats = range(len(ends.result))
    losses = [sum(move.loss for move in moves if move.seat == seat) for seat in seats]
    # Rivals share what one of them gives away, and a team bears it together.
    share = 1 / max(1, len(seats) - 1) if competitive else -1
    accounts = []
    for seat in seats:
        luck = _rounded(sum(move.luck[seat] for move in moves))
        own, others = _rounded(-losses[seat]), _rounded(share * (sum(losses) - losses[seat]))
        opening, result = ends.opening[seat], ends.result[seat]
        rest = _rounded(result - opening - luck - own - others)
        accounts.append(SeatAccount(result, opening, luck, own, others, rest))
    return accounts


def rivals_causes(accounts: Sequence[SeatAccount]) -> list[Cause]:
    """By seat: why it ended above or below the mean of all seats. The opening counts as luck."""
    columns = (
        [each.opening + each.luck for each in accounts],
        [each.own_play + each.others_play for each in accounts],
        [each.unexplained for each in accounts],
    )
    causes = []
    for luck, play, rest in zip(*([x - fmean(column) for x in column] for column in columns), strict=True):
        margin = _rounded(luck + play + rest)
        side = (margin > 0) - (margin < 0)
        causes.append(_cause(side * luck, side * play, rest))
    return causes


def team_cause(account: SeatAccount, won: bool) -> Cause:
    """The opening is what faultless play can expect, so a win is play's as far as play kept that."""
    play = account.own_play + account.others_play
    if won:
        return _cause(account.luck, account.opening + play, account.unexplained)
    return _cause(-account.luck, -play, account.unexplained)


def _cause(luck: float, play: float, unexplained: float) -> Cause:
    """Luck and play count towards the result. The answer holds whichever of them owns the unexplained."""
    doubt = abs(unexplained) + 10**-DIGITS
    if luck - max(play, 0) > doubt:
        return "luck"
    if play - max(luck, 0) > doubt:
        return "play"
    return "both" if min(luck, play) > doubt else "unclear"


def _rounded(value: float) -> float:
    """Never -0.0."""
    return round(value, DIGITS) + 0.0

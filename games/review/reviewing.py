"""The review of a whole game or match."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from msgspec.structs import replace

from games.engine.review import AnyReviewEngine
from games.record.export import Log
from games.record.match import AnyMatch
from games.record.ruleset import Ruleset
from games.review.decisions import DIGITS, judge, known_to
from games.review.engines import engine_for, shares_of_win
from games.review.luck import luck_of
from games.review.played import PlayedGame, played_in
from games.review.shapes import MoveReview, Review, SeatReview

METHOD = 1
"""Raise it when a change to this package changes reviews, so that they are made anew."""

OnProgress: TypeAlias = Callable[[float], None]

_TURNING_POINTS = 3


def engine_name(engine: AnyReviewEngine) -> str:
    return f"{engine.version}/{METHOD}"


def review_match(ruleset: Ruleset, log: Log, on_progress: OnProgress | None = None) -> Review:
    review = review_game(played_in(ruleset, log), on_progress)
    if not ruleset.game.competitive:
        return review
    return replace(review, moves=[_without_leavers(move, log.match) for move in review.moves])


def review_game(played: PlayedGame, on_progress: OnProgress | None = None) -> Review:
    """`on_progress` is told the share that is done, after each action."""
    rules, seats = played.rules, range(played.seats)
    engine = engine_for(played.game, rules, played.seats)
    seen = [[rules.redact(fact, seat) for fact in played.opening] for seat in seats]
    moves = []
    for before, action, after in played.steps():
        seat = rules.active(before)
        assert seat is not None
        verdict = judge(engine, known_to(rules, before, seat, seen[seat]), action.action)
        luck = luck_of(engine, engine.prospects, played, before, action, after)
        moves.append(
            MoveReview(
                version=action.version,
                seat=seat,
                by=action.by,
                **verdict._asdict(),
                luck=[round(part, DIGITS) + 0.0 for part in luck],
                win_chances=_win_chances(engine, played, after),
            )
        )
        for viewer in seats:
            seen[viewer] += [rules.redact(fact, viewer) for fact in action.facts]
        if on_progress:
            on_progress(len(moves) / len(played.actions))
    return Review(
        engine=engine_name(engine),
        unit=engine.unit,
        moves=moves,
        seats=[_sums(seat, moves) for seat in seats],
    )


def _win_chances(engine: AnyReviewEngine, played: PlayedGame, state: Any) -> list[float]:
    if result := played.rules.result(state):
        return shares_of_win(played.game, result.winners, played.seats)
    chances = engine.win_chances(state)
    return _shares(chances) if played.game.competitive else [round(chance, DIGITS) for chance in chances]


def _shares(weights: Sequence[float]) -> list[float]:
    """Rounded, and still adding up to 1."""
    shares = [round(weight / sum(weights), DIGITS) for weight in weights]
    largest = shares.index(max(shares))
    shares[largest] = round(shares[largest] + 1 - sum(shares), DIGITS)
    return shares


def _without_leavers(move: MoveReview, match: AnyMatch) -> MoveReview:
    """A seat that has resigned or forfeited cannot win, however well its stand-in plays."""
    staying = [seat.left is None or seat.left > move.version for seat in match.seats]
    if all(staying) or not any(staying):
        return move
    if match.result and match.result.reason == "completed" and move.version == match.version - 1:
        weights = [float(seat in match.result.winners) for seat in range(len(staying))]
    else:
        weights = [stays * (chance + 1e-6) for stays, chance in zip(staying, move.win_chances, strict=True)]
    return replace(move, win_chances=_shares(weights))


def _sums(seat: int, moves: Sequence[MoveReview]) -> SeatReview:
    own = [move for move in moves if move.seat == seat]
    grades = Counter(move.grade for move in own)
    return SeatReview(
        seat=seat,
        decisions=len(own) - grades["forced"],
        loss=round(sum((move.loss for move in own), 0.0), DIGITS),
        luck=round(sum((move.luck[seat] for move in moves), 0.0), DIGITS),
        forced=grades["forced"],
        best=grades["best"],
        good=grades["good"],
        inaccuracy=grades["inaccuracy"],
        mistake=grades["mistake"],
        blunder=grades["blunder"],
        turning_points=_turning_points(seat, moves),
    )


def _turning_points(seat: int, moves: Sequence[MoveReview]) -> list[int]:
    """An error matters more while the game is open. What a timeout played is not the seat's to learn from."""
    weights = {}
    for earlier, move in zip([*moves[:1], *moves], moves, strict=False):
        if move.seat == seat and move.by != "timeout" and move.grade in ("inaccuracy", "mistake", "blunder"):
            chance = earlier.win_chances[seat]
            weights[move.version] = move.loss * (0.1 + chance * (1 - chance))
    return sorted(sorted(weights, key=weights.__getitem__, reverse=True)[:_TURNING_POINTS])

"""The review of a whole game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from games.engine.review import AnyReviewEngine
from games.review.decisions import DIGITS, judge, known_to
from games.review.engines import engine_for, shares_of_win
from games.review.luck import luck_of
from games.review.played import PlayedGame
from games.review.shapes import MoveReview, Review, SeatReview

METHOD = 1
"""Raise it when a change to this package changes reviews, so that they are made anew."""

_TURNING_POINTS = 3


def engine_name(engine: AnyReviewEngine) -> str:
    return f"{engine.version}/{METHOD}"


def review_game(played: PlayedGame) -> Review:
    engine = engine_for(played.game, played.rules, played.seats)
    moves = list(review_moves(engine, played))
    return Review(
        engine=engine_name(engine), unit=engine.unit, moves=moves, seats=seat_sums(played.seats, moves)
    )


def review_moves(engine: AnyReviewEngine, played: PlayedGame, skip: int = 0) -> Iterator[MoveReview]:
    """No move's review depends on another's, so one that was broken off can go on after `skip` moves."""
    rules = played.rules
    seen = [[rules.redact(fact, seat) for fact in played.opening] for seat in range(played.seats)]
    for number, (before, action, after) in enumerate(played.steps()):
        if number >= skip:
            seat = rules.active(before)
            assert seat is not None
            verdict = judge(engine, known_to(rules, before, seat, seen[seat]), action.action)
            luck = luck_of(engine, engine.prospects, played, before, action, after)
            yield MoveReview(
                version=action.version,
                seat=seat,
                by=action.by,
                **verdict._asdict(),
                luck=[round(part, DIGITS) + 0.0 for part in luck],
                win_chances=_win_chances(engine, played, after, action.version),
            )
        for viewer, facts in enumerate(seen):
            facts += [rules.redact(fact, viewer) for fact in action.facts]


def seat_sums(seats: int, moves: Sequence[MoveReview]) -> list[SeatReview]:
    return [_sums(seat, moves) for seat in range(seats)]


def _win_chances(engine: AnyReviewEngine, played: PlayedGame, state: Any, version: int) -> list[float]:
    if result := played.rules.result(state):
        winners = result.winners if played.winners is None else played.winners
        return shares_of_win(played.game, winners, played.seats)
    chances = engine.win_chances(state)
    if not played.game.competitive:
        return [round(chance, DIGITS) for chance in chances]
    # A seat that has left cannot win, however well its stand-in plays.
    gone = {seat for seat, at in played.left.items() if at < version}
    return _shares([0 if seat in gone else chance + 1e-9 for seat, chance in enumerate(chances)])


def _shares(weights: Sequence[float]) -> list[float]:
    """Rounded, and still adding up to 1."""
    shares = [round(weight / sum(weights), DIGITS) for weight in weights]
    largest = shares.index(max(shares))
    shares[largest] = round(shares[largest] + 1 - sum(shares), DIGITS)
    return shares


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

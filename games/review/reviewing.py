"""The review of a whole game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from games.engine.review import AnyReviewEngine
from games.review.accounts import Ends, accounts_of, ends_of, rivals_causes, team_cause
from games.review.decisions import judge, known_to
from games.review.engines import engine_for, shares_of_win
from games.review.luck import luck_of
from games.review.played import PlayedGame
from games.review.shapes import DIGITS, Cause, MoveReview, Review, SeatAccount, SeatReview

METHOD = 2
"""Raise it when a change to this package changes reviews, so that they are made anew."""

_TURNING_POINTS = 3


class Judged(NamedTuple):
    move: MoveReview
    values: list[float]
    """Of every legal action, as `graded_choices` takes them."""


def engine_name(engine: AnyReviewEngine) -> str:
    return f"{engine.version}/{METHOD}"


def review_game(played: PlayedGame) -> Review:
    engine = engine_for(played.game, played.rules, played.seats)
    moves = [move for move, _ in review_moves(engine, played)]
    return Review(
        engine=engine_name(engine),
        unit=engine.unit,
        levels=dict(engine.level_losses),
        moves=moves,
        seats=seat_sums(played.seats, played.game.competitive, moves, ends_of(engine, played)),
    )


def review_moves(engine: AnyReviewEngine, played: PlayedGame, skip: int = 0) -> Iterator[Judged]:
    """No move's review depends on another's, so one that was broken off can go on after `skip` moves."""
    rules = played.rules
    seen = [[rules.redact(fact, seat) for fact in played.opening] for seat in range(played.seats)]
    for number, (before, action, after) in enumerate(played.steps()):
        if number >= skip:
            seat = rules.active(before)
            assert seat is not None
            verdict = judge(engine, known_to(rules, before, seat, seen[seat]), action.action)._asdict()
            values = verdict.pop("values")
            luck = luck_of(engine, engine.prospects, played, before, action, after)
            move = MoveReview(
                version=action.version,
                seat=seat,
                by=action.by,
                **verdict,
                luck=[round(part, DIGITS) + 0.0 for part in luck],
                win_chances=_win_chances(engine, played, after, number),
            )
            yield Judged(move, values)
        for viewer, facts in enumerate(seen):
            facts += [rules.redact(fact, viewer) for fact in action.facts]


def seat_sums(
    seats: int, competitive: bool, moves: Sequence[MoveReview], ends: Ends | None
) -> list[SeatReview]:
    if ends is None:
        return [_sums(seat, moves, None, None) for seat in range(seats)]
    accounts = accounts_of(ends, moves, competitive)
    won = moves[-1].win_chances[0] == 1
    causes = rivals_causes(accounts) if competitive else [team_cause(accounts[0], won)] * seats
    return [
        _sums(seat, moves, accounts[seat], causes[seat] if ends.played_out else None) for seat in range(seats)
    ]


def _win_chances(engine: AnyReviewEngine, played: PlayedGame, state: Any, number: int) -> list[float]:
    """After the action of that number."""
    if played.winners is not None and number == len(played.actions) - 1:
        return shares_of_win(played.game, played.winners, played.seats)
    if result := played.rules.result(state):
        return shares_of_win(played.game, result.winners, played.seats)
    chances = engine.win_chances(state)
    if not played.game.competitive:
        return [round(chance, DIGITS) for chance in chances]
    # A seat that has left cannot win, however well its stand-in plays.
    gone = {seat for seat, at in played.left.items() if at < played.actions[number].version}
    return _shares([0 if seat in gone else chance + 1e-9 for seat, chance in enumerate(chances)])


def _shares(weights: Sequence[float]) -> list[float]:
    """Rounded, and still adding up to 1."""
    shares = [round(weight / sum(weights), DIGITS) for weight in weights]
    largest = shares.index(max(shares))
    shares[largest] = round(shares[largest] + 1 - sum(shares), DIGITS)
    return shares


def _sums(
    seat: int, moves: Sequence[MoveReview], account: SeatAccount | None, cause: Cause | None
) -> SeatReview:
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
        account=account,
        decided_by=cause,
    )


def _turning_points(seat: int, moves: Sequence[MoveReview]) -> list[int]:
    """The worst error, then those that weigh most and give other advice.

    An error weighs more while the game is open. What a timeout played is not the seat's to learn from.
    """
    errors = []
    for earlier, move in zip([*moves[:1], *moves], moves, strict=False):
        if move.seat == seat and move.by != "timeout" and move.grade in ("inaccuracy", "mistake", "blunder"):
            chance = earlier.win_chances[seat]
            errors.append((move.loss * (0.1 + chance * (1 - chance)), move))
    ranked = [move for _, move in sorted(errors, key=lambda error: -error[0])]
    chosen = [max(ranked, key=lambda move: move.loss)] if ranked else []
    for move in ranked:
        if not any(_same_advice(move, other) for other in chosen):
            chosen.append(move)
    return sorted(move.version for move in chosen[:_TURNING_POINTS])


def _same_advice(one: MoveReview, other: MoveReview) -> bool:
    return one.best[0].label == other.best[0].label or (one.why is not None and one.why == other.why)

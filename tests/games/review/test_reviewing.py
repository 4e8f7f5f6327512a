"""The review of a played game, with no match around it."""

import dataclasses
from functools import cache
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import astuple, replace

from games.engine.chance import RandomChance
from games.engine.steps import advance
from games.ninjato import facts as ninjato
from games.ninjato.review import engine as ninjato_engine
from games.review.engines import engine_for
from games.review.luck import luck_of, summed_luck
from games.review.played import PlayedAction, PlayedGame
from games.review.reviewing import review_game, review_moves
from games.strawberry_ninja import facts as strawberry
from games.strawberry_ninja.actions import Pounce
from tests.games.histories import History, standard

GAMES = ["ninjato", "strawberry-ninja"]


@cache
def played(game, seed="a", seats=2, most=1000):
    """A game at random, but for pounces, which would end it too soon."""
    history, rng, actions = History(standard(game), seats, {}, seed), Random(seed), []
    while (legal := history.rules.legal_actions(history.last.state)) and len(actions) < most:
        action = rng.choice([each for each in legal if each != Pounce()] or legal)
        history.play(action)
        actions.append(PlayedAction(action, history.last.new, len(actions) + 1))
    return PlayedGame(history.game, history.rules, seats, history.options, history.positions[0].new, actions)


def verdicts(review, seat):
    return [(move.loss, move.grade, move.best, move.why) for move in review.moves if move.seat == seat]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seats"), [("ninjato", 2), ("ninjato", 4), ("strawberry-ninja", 2)])
def test_a_review_is_whole_and_adds_up(game, seats):
    whole = played(game, seats=seats)
    review = review_game(whole)
    for (before, _, _), move in zip(whole.steps(), review.moves, strict=True):
        assert (move.grade == "forced") == (len(whole.rules.legal_actions(before)) == 1) == (not move.best)
        assert (move.loss == 0) == (move.grade in ("forced", "best"))
        assert (move.why is not None) == (move.grade in ("mistake", "blunder"))
        assert [each.value for each in move.best] == sorted((each.value for each in move.best), reverse=True)
        assert all(0 <= chance <= 1 for chance in move.win_chances)
        assert not whole.game.competitive or sum(move.win_chances) == pytest.approx(1)
    scores, _, winners = astuple(whole.rules.result(list(whole.steps())[-1][2]))
    assert [seat for seat, chance in enumerate(review.moves[-1].win_chances) if chance] == list(winners)
    assert sum(seat.mistake + seat.blunder for seat in review.seats) > 0
    for seat in review.seats:
        own = [move for move in review.moves if move.seat == seat.seat]
        assert seat.loss == pytest.approx(sum(move.loss for move in own))
        assert seat.decisions == seat.best + seat.good + seat.inaccuracy + seat.mistake + seat.blunder
        points = [move for move in own if move.version in seat.turning_points]
        assert len({move.best[0].label for move in points}) == len(seat.turning_points)
        assert max(own, key=lambda move: move.loss) in points
        result, *parts = astuple(seat.account)
        assert (sum(parts), seat.account.own_play) == pytest.approx((result, -seat.loss))
        rivals = [score for other, score in enumerate(scores) if other != seat.seat]
        lead = scores[seat.seat] - whole.game.competitive * fmean(rivals)
        assert (result, seat.decided_by is None) == (pytest.approx(lead, abs=1e-4), False)


@pytest.mark.parametrize("game", GAMES)
def test_a_review_repeats_and_never_looks_ahead(game):
    assert review_game(played(game, most=12)).moves == review_game(played(game, most=20)).moves[:12]


def test_playouts_change_only_the_loss_of_placements_that_look_like_errors(monkeypatch):
    game = played("ninjato", most=30)
    moves = review_game(game).moves
    monkeypatch.setattr(ninjato_engine, "PLAYOUTS", 0)
    at_first_sight = review_game(game).moves
    least = ninjato_engine.THRESHOLDS.inaccuracy
    doubtful = [
        move.version
        for move, (before, _, _) in zip(at_first_sight, game.steps(), strict=True)
        if before.phase == "place" and move.loss >= least
    ]
    changed = [
        one.version for one, other in zip(moves, at_first_sight, strict=True) if one.loss != other.loss
    ]
    assert changed == doubtful != []


def test_a_seat_is_not_blamed_for_a_rivals_hand():
    one = played("ninjato", most=40)
    # A card that seat 1 was dealt and never showed could have been any other.
    [dealt] = [fact for fact in one.opening if isinstance(fact, ninjato.HandDealt) and fact.seat == 1]
    hands = [after.players[1].hand for _, _, after in one.steps()]
    kept = max(dealt.cards, key=lambda card: [card in hand for hand in [*hands, ()]].index(False))
    one = dataclasses.replace(
        one, actions=one.actions[: [kept in hand for hand in [*hands, ()]].index(False)]
    )
    cards = [*dealt.cards, 1 if kept == 3 else 3]
    cards.remove(kept)
    opening = [replace(dealt, cards=tuple(sorted(cards))) if fact is dealt else fact for fact in one.opening]
    first, second = review_game(one), review_game(dataclasses.replace(one, opening=opening))
    assert len(verdicts(first, 0)) > 5
    assert verdicts(first, 0) == verdicts(second, 0)
    assert [move.win_chances for move in first.moves] != [move.win_chances for move in second.moves]


def test_a_team_is_not_blamed_for_where_the_ninja_hides():
    one = played("strawberry-ninja", most=12)
    laid_out, *rest = one.actions[0].facts
    assert isinstance(laid_out, strawberry.GridLaidOut)
    start, end = (list(one.steps())[at][2] for at in (0, -1))
    assert not any(card.known for card in end.grid if card and card.id == "ninja")
    shown = {card.id for card in end.grid if card and card.known}
    other = next(card.id for card in start.grid if card and card.id not in {*shown, "ninja"})
    cards = list(laid_out.cards)
    here, there = cards.index("ninja"), cards.index(other)
    cards[here], cards[there] = other, "ninja"
    moved = one.actions[0]._replace(facts=[replace(laid_out, cards=tuple(cards)), *rest])
    first, second = review_game(one), review_game(dataclasses.replace(one, actions=[moved, *one.actions[1:]]))
    assert [verdicts(first, seat) for seat in (0, 1)] == [verdicts(second, seat) for seat in (0, 1)]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_luck_has_mean_zero_over_the_draws_that_could_have_come(game):
    whole, chance, samples = played(game, most=40), RandomChance(Random(1)), []
    engine = engine_for(whole.game, whole.rules, whole.seats)
    for before, action, _ in whole.steps():
        for _ in range(4):
            dealt = engine.redeal(before, chance)
            step = advance(whole.rules, dealt, action.action, chance)
            again = action._replace(facts=step.facts)
            samples.append(luck_of(engine, engine.prospects, whole, dealt, again, step.state)[0])
    assert stdev(samples) > 0
    assert abs(fmean(samples)) < 3 * stdev(samples) / len(samples) ** 0.5


def test_summed_luck_is_in_each_seats_own_score_and_a_reviews_in_its_lead():
    part = played("ninjato", most=20)
    first, second = summed_luck(part)
    assert first != -second
    first, second = (seat.luck for seat in review_game(part).seats)
    assert first == pytest.approx(-second) != 0


@pytest.mark.parametrize("game", GAMES)
def test_a_review_that_was_broken_off_goes_on_alike(game):
    part = played(game, most=20)
    rest = review_moves(engine_for(part.game, part.rules, part.seats), part, skip=11)
    assert [move for move, _ in rest] == review_game(part).moves[11:]


def test_a_game_without_an_engine_is_reviewed_by_its_appraisal():
    part = played("strawberry-ninja", most=6)
    review = review_game(dataclasses.replace(part, game=dataclasses.replace(part.game, review_engine=None)))
    assert (review.engine, review.unit, len(review.moves)) == ("appraise-1/2", "points", 6)
    assert any(move.loss for move in review.moves)

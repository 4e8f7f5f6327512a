"""Accounts add up, and name no cause that the figures could contradict."""

from random import Random

import pytest
from msgspec.structs import astuple

from games.review.accounts import Ends, accounts_of, rivals_causes, team_cause
from games.review.shapes import MoveReview, SeatAccount


def leads(rng, seats, size):
    honors = [rng.gauss(0, size) for _ in range(seats)]
    return [round((seats * own - sum(honors)) / (seats - 1), 4) for own in honors]


def invented(seed):
    rng = Random(seed)
    seats = rng.randint(2, 4)
    same = {"version": 0, "by": "player", "label": "", "grade": "good", "best": [], "why": None}
    moves = [
        MoveReview(seat=n % seats, loss=rng.uniform(0, 30), luck=leads(rng, seats, 5), win_chances=[], **same)
        for n in range(8)
    ]
    return Ends(leads(rng, seats, 3), leads(rng, seats, 25), played_out=True), moves


def test_a_cause_holds_whoever_owns_the_unexplained_and_agrees_with_result_and_lists():
    named = set()
    for seed in range(2000):
        ends, moves = invented(seed)
        accounts = accounts_of(ends, moves, competitive=True)
        losses = [sum(move.loss for move in moves if move.seat == seat) for seat in range(len(accounts))]
        for account, cause, loss in zip(accounts, rivals_causes(accounts), losses, strict=True):
            result, opening, luck, own, others, rest = astuple(account)
            assert opening + luck + own + others + rest == pytest.approx(result, abs=1e-9)
            named.add(cause)
            side = 1 if result > 0 else -1
            outplayed = side * ((sum(losses) - loss) / (len(losses) - 1) - loss)
            for share in (0, 0.5, 1):
                fortune = side * (opening + luck + share * rest)
                play = outplayed + side * (1 - share) * rest
                assert {
                    "luck": fortune > max(play, 0),
                    "play": play > max(fortune, 0),
                    "both": min(fortune, play) > 0,
                    "unclear": True,
                }[cause], seed
    assert named == {"luck", "play", "both", "unclear"}


def test_a_loser_whose_figures_make_a_win_is_told_no_cause():
    loser = SeatAccount(result=-26, opening=0, luck=17, own_play=-73, others_play=85, unexplained=-55)
    winner = SeatAccount(result=26, opening=0, luck=-17, own_play=-85, others_play=73, unexplained=55)
    assert rivals_causes([loser, winner]) == ["unclear", "unclear"]


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        ((2, 1.8, 0.2, -0.1, 0, 0.1), "play"),
        ((2, 1.8, 1.7, -0.8, -0.7, 0), "luck"),
        ((0, 1.8, -1.7, -0.1, 0, 0), "luck"),
        ((0, 1.8, 0.1, -1, -0.8, -0.1), "play"),
        ((0, 1.8, -0.4, -0.4, 0, -1), "unclear"),
    ],
)
def test_a_team_is_measured_from_what_its_hunts_were_worth(figures, cause):
    assert team_cause(SeatAccount(*figures), won=figures[0] == 2) == cause

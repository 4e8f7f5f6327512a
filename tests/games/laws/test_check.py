"""The laws pass games that are right, and say what to mend in games that are wrong."""

import dataclasses
import itertools
import random

import pytest
from msgspec import Struct
from msgspec.structs import replace

from games.ai.defaults import at_random
from games.engine.game import LEVELS, Game
from games.engine.rules import Result, Rules
from games.engine.texts import Label
from games.laws import Sample, check, judge, play, players, secrecy, words
from tests.games import kuhn
from tests.games.elimination import LEDGE
from tests.support.packages import example

auction = example()


def faults(game):
    return [verdict for verdict in check(game) if verdict.fault]


def changed(game, **methods):
    return dataclasses.replace(game, rules=type("Changed", (game.rules,), methods))


def fault(law, game):
    return judge(law, Sample.at_random(game, {})).fault


def test_kuhn_poker_keeps_every_law():
    verdicts = list(check(kuhn.KUHN))
    assert [verdict for verdict in verdicts if verdict.fault] == []
    cases = {verdict.law: verdict.cases for verdict in verdicts}
    assert cases[secrecy.views_keep_secrets.__doc__] > 100


class Heap(Struct, frozen=True):
    left: int = 7
    turn: int = 0


class Take(Struct, frozen=True, tag="take"):
    count: int


class Nim(Rules):
    def initial(self, seats, options):
        return Heap()

    def active(self, state):
        return state.turn % 2 if state.left else None

    def legal_actions(self, state):
        return [Take(count) for count in (1, 2) if count <= state.left]

    def decide(self, step, action):
        step.emit(action)

    def evolve(self, state, fact):
        return Heap(state.left - fact.count, state.turn + 1)

    def result(self, state):
        first_won = Result((1, 0), (1, 2), (0,))
        return None if state.left else first_won if state.turn % 2 else Result((0, 1), (2, 1), (1,))


NIM = Game("nim", "Nim", state_type=Heap, action_type=Take, fact_type=Take, rules=Nim)


def test_a_game_of_nothing_but_the_required_parts_keeps_every_law():
    assert faults(NIM) == []


def test_a_game_names_the_required_parts_that_it_lacks():
    with pytest.raises(TypeError, match="'fact_type' and 'rules'"):
        Game("nim", "Nim", state_type=Heap, action_type=Take)


def shown_as_it_is(self, value, *viewer):
    return value


def leaks_late(self, state, viewer):
    return state if len(state.bets) == 1 else kuhn.KuhnRules.view(self, state, viewer)


def sets_the_state(self, step, action):
    auction.AuctionRules.decide(self, step, action)
    step.state = replace(step.state, points=(step.state.points[0] + 1, *step.state.points[1:]))


def counts_calls(self, state, fact, calls=itertools.count()):  # noqa: B008
    return replace(Nim.evolve(self, state, fact), turn=next(calls))


def draws_for_itself(self, step):
    step.emit(auction.LotDrawn(random.choice(step.state.unsold)))


def last_bidder_goes_first(self, state):
    """Two seats take turns to begin a round, so one opens the bids and is then to act again."""
    return None if state.lot is None else (len(state.bids) + len(state.unsold) + 1) % 2


AUCTION = dataclasses.replace(auction.AUCTION, max_seats=2)
WRONG = {
    "a view that shows a bid": (
        secrecy.views_keep_secrets,
        changed(AUCTION, view=shown_as_it_is),
        ["/bids/0", "Hide that value in `view`"],
    ),
    "a view that shows a card, but only later": (
        secrecy.views_keep_secrets,
        changed(kuhn.KUHN, view=leaks_late),
        ["/cards/", "move 1"],
    ),
    "an action that shows a bid": (
        secrecy.actions_keep_secrets,
        changed(AUCTION, redact_action=shown_as_it_is),
        ['{"type":"bid","coins":', "`redact_action`"],
    ),
    "a fact that shows a card": (
        secrecy.facts_keep_secrets,
        changed(kuhn.KUHN, redact=shown_as_it_is),
        ["/card", "Hide that value in `redact`"],
    ),
    "an undo after the bids are opened": (
        secrecy.undo_keeps_secrets,
        changed(
            AUCTION,
            active=last_bidder_goes_first,
            reveals=lambda self, fact: False,
            legal_actions=lambda self, state: [auction.Bid(0), auction.Bid(1)],
        ),
        ["`reveals`"],
    ),
    "a state changed without a fact": (
        play.facts_fold,
        changed(AUCTION, decide=sets_the_state),
        ["/points/0: 0 against 1", "`step.emit`"],
    ),
    "a fold that depends on more than its facts": (
        play.facts_fold,
        changed(NIM, evolve=counts_calls),
        ["/turn", "`evolve`"],
    ),
    "a draw that is not the seed's": (
        play.seeds_repeat,
        changed(AUCTION, draw_lot=draws_for_itself),
        ["`step.chance`"],
    ),
    "secrets without `determinize`": (
        play.invented_states_fit,
        changed(AUCTION, determinize=Rules.determinize),
        ["`determinize`"],
    ),
    "a seat with nothing to do": (
        play.play_ends,
        changed(NIM, legal_actions=lambda self, state: [Take(2)] * (state.left > 1)),
        ["no legal action"],
    ),
    "two actions of one name": (
        words.labels_are_unique,
        changed(NIM, label_action=lambda self, view, action: Label("Take")),
        ["both called 'Take'"],
    ),
    "an action without a name": (
        words.labels_are_total,
        changed(
            NIM, label_action=lambda self, view, action: Label("Take one") if action.count == 1 else None
        ),
        ['{"type":"take","count":2}', "`label_action`"],
    ),
    "words that raise": (
        words.positions_have_words,
        changed(AUCTION, describe=lambda self, fact, names: names[7]),
        ["test_check.py", "IndexError"],
    ),
    "a player that cheats": (
        players.players_are_sound,
        dataclasses.replace(
            NIM, players=dict.fromkeys(LEVELS[:3], at_random) | {"hard": lambda known: Take(3)}
        ),
        ["The hard AI chose Take(count=3)"],
    ),
}


@pytest.mark.parametrize(("law", "game", "said"), WRONG.values(), ids=list(WRONG))
def test_a_fault_is_caught_and_named(law, game, said):
    found = fault(law, game)
    assert found is not None
    assert [part for part in said if part not in found] == [], found


def test_rules_that_raise_are_reported_with_the_place():
    [verdict] = check(changed(NIM, decide=lambda self, step, action: 1 / 0))
    assert "test_check.py" in verdict.fault
    assert "ZeroDivisionError" in verdict.fault


@pytest.mark.parametrize(
    ("law", "methods", "seen"),
    [
        (play.out_seats_stay_out, {"is_out": lambda self, state, seat: seat == 0}, "yet it is to act"),
        (play.out_seats_stay_out, {"is_out": lambda self, state, seat: seat in state.standing[1:]}, "again"),
        (play.out_seats_stay_out, {"is_out": lambda self, state, seat: state.standing == (seat,)}, "it wins"),
        (play.safe_actions_are_legal, {"safe_action": lambda self, view, legal: "hide"}, "is 'hide'"),
    ],
)
def test_who_is_out_and_what_is_safe_are_checked(law, methods, seen):
    assert fault(law, LEDGE) is None
    assert seen in fault(law, changed(LEDGE, **methods))

"""The expert: what its network is told, that its values are exact, and how it plays."""

import os
import subprocess
import sys
from random import Random
from statistics import fmean

import numpy as np
import pytest
from msgspec.structs import replace

from games.ai.turn import choose, situation
from games.engine.chance import RandomChance, SeededChance
from games.engine.steps import advance, begin
from games.ninjato import actions
from games.ninjato.ai.expert import encoding, network, player
from games.ninjato.ai.expert.appraisal import QUICK
from games.ninjato.ai.expert.fields import COLUMNS, SYMMETRIES, WIDTH
from games.ninjato.edition import Envoy, NinjatoOptions, Rumor
from games.ninjato.game import NINJATO
from tests.games.contests import contest
from tests.games.ninjato.table import EDITION, RULES, Table, after_round, seat
from tests.games.test_laws import positions, twins
from tests.support.environment import ROOT

ENCODER = encoding.Encoder(RULES.box)


def rows(position):
    return np.frombuffer(position, np.uint8).reshape(-1, WIDTH)


def states(count, seats=None):
    found = [
        position.state
        for history, position in positions(NINJATO, count)
        if history.edition.cards == EDITION.cards
    ]
    return [state for state in found if seats in (None, len(state.players))]


def decision(rules, state, facts=(), level="expert"):
    return choose(NINJATO, level, situation(rules, state, lambda: facts, "seed", 1))


def test_each_count_stands_under_its_name():
    me = seat(
        honor=300,
        hand="3 3 5",
        treasures="fan jade vase",
        ready="nudge",
        used="disguise_crane",
        envoys="taira_14",
        rumors="master_fan",
    )
    table = Table(
        me, seat(envoys="taira_22"), palace="taira_31", pavilion="master_vase", sensei="phantom", round=2
    )
    expected = {
        "honor_256s": 1,
        "honor_1s": 46,
        "turns": 18,
        "turns_to_scoring": 6,
        "wait": 0,
        "rivals": 1,
        "card.3": 2,
        "cards": 3,
        "ready.nudge": 1,
        "ready_tiles": 1,
        "jade": 1,
        "treasures": 3,
        "kinds": 3,
        "taira.buy": 7,
        "taira.buy_lead": 1,
        "minamoto.near": 0,
        "buy.master": 5,
        "rumor_after_envoy": 5,
        "tile.disguise": 1,
        "tiles": 2,
        "rumor.master": 1,
        "gain.master": 2,
        "offered_gain.best": 2,
        "pavilion.master": 1,
        "palace": 1,
        "sensei.phantom": 2,
        "free_lessons": 1,
        "taira.honor": 6,
        "taira.second": 1,
        "taira.gap": 1,
        "taira.first_in_disguise": 1,
        "taira.unseen": 4,
        "taira.first_prize": 0,
        "taira.close_prize": 6,
        "go_shirakawa.honor": 6,
    }
    row = rows(ENCODER.position(table.state))[0]
    assert {name: row[COLUMNS[name]] for name in expected} == expected


def test_a_part_put_into_a_position_gives_the_position_of_the_changed_state():
    for state in states(60):
        position, markets = ENCODER.with_markets(state)
        *others, last = state.players
        first, *houses = state.houses
        changed = replace(
            state,
            players=(*others, replace(last, hand=(1, 3), treasures=("fan", "gold", "jade"))),
            houses=(replace(first, honor=first.honor + 1), *houses),
        )
        honor = rows(position)[0][COLUMNS[f"{first.clan}.honor"]] + 1
        position = encoding.with_clan_honor(position, first.clan, int(honor))
        position = encoding.splice(position, len(others), "hand", encoding.hand((1, 3)))
        purse = ENCODER.purse(("fan", "gold", "jade"), markets[-1])
        assert encoding.splice(position, len(others), "purse", purse) == ENCODER.position(changed)


def test_a_mirrored_kit_is_a_symmetry_of_its_position():
    one, other = (
        rows(ENCODER.position(Table(me, sensei="").state))
        for me in (seat(hand="3 4 5 5", ready="set_six"), seat(hand="1 1 2 3", ready="set_zero"))
    )
    assert (one[:, SYMMETRIES[1]] == other).all()
    assert len({*map(tuple, SYMMETRIES)}) == 12


def test_values_are_exact_whatever_does_the_sums():
    counts = np.array([rows(ENCODER.position(state)) for state in states(200, seats=2)]).T
    layers = network.shipped()
    # numpy multiplies these in loops of its own, with more bits and no BLAS.
    wider = network.Layers(*(layer.astype(np.longdouble) for layer in layers))
    leads = network.forward(layers, counts).leads
    assert (leads == network.forward(wider, counts).leads).all()
    assert (leads[:, :1] == network.forward(layers, counts[:, :, :1]).leads).all()
    assert len(set(leads[0])) > 10


@pytest.mark.slow
def test_every_decision_has_leads_that_agree_with_its_ranking():
    appraiser, phases = player.appraiser(RULES, QUICK), set()
    for state in states(250):
        (leads,) = appraiser.leads([state])
        assert sum(leads) == pytest.approx(0, abs=1e-6)
        if legal := RULES.legal_actions(state):
            ranked, values = zip(*appraiser.ranking(state, legal), strict=True)
            assert (len(ranked), set(ranked)) == (len(legal), set(legal))
            assert list(values) == sorted(values, reverse=True)
            if state.phase != "place" and not state.scoring:
                assert leads[state.seat] == pytest.approx(values[0])
        phases.add(state.phase)
    assert phases >= {"place", "dojo", "fight", "reward"}


def test_the_last_scoring_is_valued_exactly():
    me = seat(envoys="taira_66", elites="archer archer monk monk twins", rumors="warrior_fan warrior_jade")
    table, appraiser = after_round(7, me, pavilion="warrior_any"), player.appraiser(RULES)
    best, value = appraiser.ranking(table.state, RULES.legal_actions(table.state))[0]
    before = table.state
    mine, theirs = table.play("take_rumor", rumor="warrior_any").state.result.scores
    assert (best, value) == (actions.TakeRumor("warrior_any"), mine - theirs)
    assert appraiser.leads([before, table.state]) == [[value, -value]] * 2


@pytest.mark.slow
def test_it_decides_the_same_whatever_it_may_not_see():
    choices = [
        (history.rules, position, facts, state)
        for history, position, viewer, facts, state in twins(NINJATO, 300)
        if viewer == history.rules.active(state)
    ]
    for rules, position, facts, state in Random(0).sample(choices, 8):
        assert decision(rules, state, facts) == decision(rules, position.state, position.facts)
        one, other = (
            player.appraise(rules, situation(rules, each, seen.copy, "seed", 1))
            for each, seen in ((state, list(facts)), (position.state, position.facts))
        )
        assert one == other


def test_cards_under_other_ids_are_valued_alike():
    guards = {f"x_{name}": guard for name, guard in EDITION.cards.guards.items()}
    renamed = NINJATO.rules(replace(EDITION.cards, guards=guards), 1)
    opinions = []
    for rules in (RULES, renamed):
        state = begin(rules, 2, NinjatoOptions(), SeededChance("ids", 0)).state
        opinions.append(player.appraise(rules, situation(rules, state, list, "seed", 1)))
    assert opinions[0] == opinions[1]


@pytest.mark.parametrize(
    "changes",
    [
        {"elites": {}, "envoys": {}, "rumors": {}, "skills": {}},
        {"rumors": {f"tale_{n}": Rumor("legend", ("any",), 100) for n in range(5)}},
        {"envoys": {f"envoy_{n}": Envoy("taira", n + 1, True, ("any",)) for n in range(100)}},
    ],
    ids=["bare", "500 rumors", "100 envoys"],
)
def test_the_network_plays_editions_at_the_limits(changes):
    cards = replace(EDITION.cards, **changes)
    NINJATO.check_edition(cards)
    rules, rng = NINJATO.rules(cards, 1), Random(0)
    chance, appraiser = RandomChance(rng), player.appraiser(rules, QUICK, symmetries=1)
    state = begin(rules, 2, NinjatoOptions(), chance).state
    assert decision(rules, state) in rules.legal_actions(state)
    while state.round < 3:
        [(action, value), *_] = appraiser.ranking(state, rules.legal_actions(state))
        assert abs(value) < 1000
        state = advance(rules, state, action, chance).state


def opinions():
    chosen = [state for state in states(12) if state.phase != "over"]
    appraiser = player.appraiser(RULES)
    return repr([(decision(RULES, s), appraiser.ranking(s, RULES.legal_actions(s))) for s in chosen[:6]])


@pytest.mark.slow
def test_another_process_with_other_blas_routines_has_the_same_opinions():
    code = "from tests.games.ninjato.test_expert import opinions; print(opinions())"
    other = {"PYTHONHASHSEED": "7", "OPENBLAS_CORETYPE": "Nehalem", "OPENBLAS_NUM_THREADS": "3"}
    printed = subprocess.check_output(
        [sys.executable, "-c", code], cwd=ROOT, env=os.environ | other, text=True
    )
    assert printed.strip() == opinions()


@pytest.mark.slow
def test_it_outscores_three_medium_players():
    [(expert, *others)] = contest("ninjato", ["expert", *["medium"] * 3], "levels", 1)
    assert expert.score > fmean(other.score for other in others)

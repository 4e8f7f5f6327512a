from collections import Counter
from copy import copy
from itertools import permutations
from random import Random

import msgspec
import pytest

from games.ai.turn import choose, situation
from games.engine.game import LEVELS
from games.strawberry_ninja import facts, players
from games.strawberry_ninja.actions import Pass, Pounce, Shift
from games.strawberry_ninja.cards import Options
from games.strawberry_ninja.game import STRAWBERRY_NINJA
from games.strawberry_ninja.grid import CELLS, DIRECTIONS
from games.strawberry_ninja.odds import within_reach
from tests.games.contests import contest
from tests.games.strawberry_ninja.drawing import RULES, Table


def known(table, seed="ai"):
    return situation(RULES, table.state, list, seed, 1)


@pytest.mark.parametrize("level", LEVELS[:3])
@pytest.mark.parametrize(
    ("drawing", "action"),
    [
        (". s s s / g g s s / b b c n?*", Pounce()),
        (". S S S / G G S S / B B C n*", Pounce()),
        (". s s s / g g s s / b b c n*", Pass()),
        (". s s s / g g s s / b b C* N", Pass()),
    ],
)
def test_every_level_pounces_on_a_certain_ninja_and_waits_on_a_guess(level, drawing, action):
    table = Table(drawing, phase="pounce")
    assert {choose(STRAWBERRY_NINJA, level, known(table, str(seed))) for seed in range(5)} == {action}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_ninja_is_slid_into_kittys_path(level):
    table = Table("S . S S / G C N B / S B* B S", movement_unknown=0)
    for _ in range(2):
        table.play(choose(STRAWBERRY_NINJA, level, known(table)))
    assert table.play(Pounce()).view.catches == 1


def test_a_hint_is_the_chance_to_catch_the_ninja():
    table = Table(". S S s / G G S s / B B c n*", phase="pounce", turn=12)
    assert STRAWBERRY_NINJA.appraise(known(table)) == [(Pounce(), 0.25)]


def test_hard_still_moves_when_its_steps_run_out(monkeypatch):
    monkeypatch.setattr(players, "HARD_STEPS", 0)
    table = Table("S . S S / G C N B / S B* B S", movement_unknown=0)
    assert players.hard(known(table)) == Shift(5)


def test_an_invented_field_holds_what_earlier_hunts_showed_counting_each_card_once():
    seen = [
        facts.GameBegan(2, 12),
        facts.CardPeeked(0, 3, "sunny_spot"),
        facts.CardShifted(0, 3, 2, with_kitty=False),
        facts.CardRevealed(2, "sunny_spot"),
        facts.CardRevealed(3, "catnip"),
        facts.KittyPounced(0, 7, "catnip", caught=False),
    ]
    view = Table(". s s s / g g s s / b b C n*").view
    fields = [Counter(RULES.determinize(view, seen, Random(seed)).field) for seed in range(20)]
    assert {(field["sunny_spot"], field["catnip"]) for field in fields} == {(1, 2)}


def test_the_plain_field_of_the_estimates_moves_as_the_rules_do():
    def catchable(table, turns):
        for first in table.legal:
            for second in copy(table).play(first).legal:
                after = copy(table).play(first, second)
                if after.state.phase == "pounce":
                    if after.state.card(after.state.kitty).id == "ninja":
                        return True
                    after.play(Pass())
                if turns > 1 and catchable(after, turns - 1):
                    return True
        return False

    rng = Random(0)
    for _ in range(150):
        (gap, ninja), kitty = rng.sample(CELLS, 2), rng.choice(CELLS)
        order, turns = rng.choice(list(permutations(DIRECTIONS))), rng.randint(1, 3)
        cells = [{gap: ".", ninja: "N"}.get(cell, "S") + "*" * (cell == kitty) for cell in CELLS]
        table = Table(" ".join(cells), " ".join(order))
        assert bool(within_reach(gap, kitty, order, turns) >> ninja & 1) == catchable(table, turns)


def test_medium_catches_more_than_easy_and_easy_more_than_chance():
    def catches(player):
        games = contest(STRAWBERRY_NINJA.id, [player], "test", 40, **msgspec.to_builtins(Options(True)))
        return sum(showing.score for (showing,) in games)

    assert catches("random") < catches("easy") < catches("medium")

from random import Random

import pytest

from games.engine.steps import advance
from games.ninjato import facts
from tests.games.histories import at_random, standard
from tests.games.ninjato.table import RULES, Table, seat


@pytest.mark.parametrize(("viewer", "shown"), [(0, True), (1, False), (None, False), ("all", True)])
def test_a_hand_its_rumors_and_its_draws_are_the_seats_own(viewer, shown):
    player = RULES.view(Table(seat(hand="1 5", rumors="legend_fan")).state, viewer).players[0]
    assert (player.hand_size, player.rumor_count) == (2, 1)
    assert (player.hand, player.rumors) == (((1, 5), ("legend_fan",)) if shown else (None, None))
    assert RULES.redact(facts.CardDrawn(0, 4), viewer).card == (4 if shown else None)
    assert RULES.redact(facts.HandDealt(0, 2, (1, 5)), viewer).cards == ((1, 5) if shown else None)


def test_an_action_reveals_something_exactly_when_it_draws():
    class Watched:
        drew = False

        def pick(self, pile, size):
            self.drew = True
            return 0

    for position in at_random(standard("ninjato"), 4, "reveals").positions:
        for action in RULES.legal_actions(position.state):
            step = advance(RULES, position.state, action, chance := Watched())
            assert any(map(RULES.reveals, step.facts)) == chance.drew


def test_what_was_taken_face_up_stays_with_its_holder_in_an_invented_state():
    view = RULES.view(Table(seat(), seat(hand="1 5", rumors="legend_fan")).state, 0)
    seen = [
        facts.CardTaken(1, 5),
        facts.CardTaken(1, 2),
        facts.CardDiscarded(1, 2),
        facts.RumorSpread(1, "legend_fan", ("fan",), 2),
    ]
    rivals = [RULES.determinize(view, seen, Random(number)).players[1] for number in range(40)]
    assert {rival.rumors for rival in rivals} == {("legend_fan",)}
    assert {rival.hand for rival in rivals} == {(1, 5), (2, 5), (3, 5), (4, 5), (5, 5)}


def test_a_viewer_of_all_needs_to_invent_nothing():
    for position in at_random(standard("ninjato"), 3, "all").positions:
        assert (
            RULES.determinize(RULES.view(position.state, "all"), position.facts, Random(0)) == position.state
        )

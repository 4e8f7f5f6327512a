"""Labels, prompts, summaries and card texts, over the recorded games and random play."""

from functools import cache

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.engine.chance import SeededChance
from games.engine.edition_files import check_data
from games.engine.steps import play
from games.ninjato import clans
from games.ninjato.actions import Attack, LearnSkill, TakeRumor
from games.ninjato.rules import NinjatoRules
from tests.games.histories import at_random, replayed, rules_of, standard
from tests.games.probes import PROBES
from tests.games.recorded import RECORDED

GAMES = ("ninjato", "strawberry-ninja")
NAMES = [letter * 40 for letter in "ABCD"]


@cache
def histories(game):
    recorded = [replayed(record) for record in RECORDED if record["game"] == game]
    return recorded + [at_random(standard(game), seats, f"words {seats}") for seats in (2, 3, 4)]


def decisions(game, every=1):
    for history in histories(game):
        for position in history.positions[:-1:every]:
            yield history.rules, position.state, history.rules.active(position.state)


def by_type(facts):
    """The first fact of each type."""
    return {type(fact).__struct_config__.tag: fact for fact in reversed(facts)}


def ninjato_did(rules, before, step, effect):
    facts, after, seat = by_type(step.facts), step.state, before.seat
    match effect:
        case "honor":
            final = sum(
                fact.honor for fact in step.facts if type(fact).__name__ == "FinalScore" and fact.seat == seat
            )
            # Rewards that need no choice may follow in the same move.
            later = sum(
                fact.honor
                for fact in step.facts[1:]
                if type(fact).__name__ == "HonorAwarded" and fact.seat == seat
            )
            return after.players[seat].honor - before.players[seat].honor - final - later
        case "picks":
            return after.picks_left
        case "total":
            return facts["attacked"].total
        case "against" if "attacked" in facts:
            return facts["attacked"].against
        case "against":
            return rules.box.defences[after.raid.approach][after.raid.guard][after.raid.fighter]
        case "attacks":
            return sum(isinstance(action, Attack) for action in rules.legal_actions(after))
        case "cards":
            return len(before.players[seat].hand) - len(after.players[seat].hand)
        case "treasures":
            return len(after.players[seat].treasures) - len(before.players[seat].treasures)
        case "lost" if after.phase == "keep":
            kept = play(rules, after, rules.legal_actions(after)[0], SeededChance("words", 1))
            return len(by_type(kept.facts)["raid_ended"].lost)
        case "lost":
            return len(facts["raid_ended"].lost)
        case "clan_honor":
            return clans.clan_honor(after, facts["token_placed"].clan)
        case "influence":
            disguised = facts["envoy_disguised"]
            clan = rules.box.envoys[disguised.envoy].clan
            rows = clans.standings(rules.box, rules.evolve(before, disguised), clan)
            return next(influence for influence, _, holder in rows if holder == seat)


def strawberry_ninja_did(rules, before, step, effect):
    facts = by_type(step.facts)
    match effect:
        case "to":
            return facts["card_shifted"].to
        case "kitty":
            return rules.evolve(before, step.facts[0]).kitty
        case "turned_up":
            return int("card_revealed" in facts)
        case "caught":
            return step.state.catches - before.catches


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "did", "effects"),
    [
        (
            "ninjato",
            ninjato_did,
            "against attacks cards clan_honor honor influence lost picks total treasures",
        ),
        ("strawberry-ninja", strawberry_ninja_did, "caught kitty to turned_up"),
    ],
)
def test_labels_differ_and_each_effect_is_what_the_action_then_does(game, did, effects):
    met = set()
    for rules, state, seat in decisions(game):
        view, legal = rules.view(state, seat), rules.legal_actions(state)
        labels = [rules.label_action(view, action) for action in legal]
        assert len({label.text for label in labels}) == len(legal), labels
        for action, label in zip(legal, labels, strict=True):
            assert "_" not in label.text
            assert "house 0" not in label.text
            if label.effects:
                step = play(rules, state, action, SeededChance("words", 0))
                assert label.effects == {name: did(rules, state, step, name) for name in label.effects}, label
                met |= label.effects.keys()
    assert sorted(met) == effects.split()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_viewer_gets_a_prompt_that_names_the_seat_and_a_short_summary(game):
    for rules, state, seat in decisions(game, every=3):
        for viewer in (seat, None, "all"):
            view = rules.view(state, viewer)
            prompt, summary = rules.prompt_text(view, seat, NAMES), rules.summary_text(view, NAMES)
            assert prompt.startswith(NAMES[seat])
            assert prompt in summary
            assert len(summary) < 3000
            assert 0 < len(rules.progress_text(view)) < 60
    for history in histories(game):
        view = history.rules.view(history.last.state, None)
        assert history.rules.summary_text(view, NAMES).startswith("The game is over")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@settings(
    max_examples=15, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(data=st.data())
def test_any_accepted_edition_can_be_put_into_words(game, data):
    edition = check_data(data.draw(PROBES[game].editions()), standard(game).game)
    history = at_random(edition, 4, edition.id)
    rules = history.rules
    assert len({(card.kind, card.id) for card in rules.card_texts()}) == len(rules.card_texts())
    for position in history.positions[:-1:3]:
        seat, legal = rules.active(position.state), rules.legal_actions(position.state)
        view = rules.view(position.state, seat)
        assert len({rules.label_action(view, action).text for action in legal}) == len(legal)
        assert NAMES[seat] in rules.summary_text(rules.view(position.state, None), NAMES)


def test_a_summary_shows_a_hand_only_to_its_seat():
    history = at_random(standard("ninjato"), 2, "hands")
    rules, state = history.rules, history.positions[0].state
    summary = rules.summary_text(rules.view(state, 0), ["Ada", "Ben"])
    assert f"- Ada: 0 honor, 3 shuriken. Hand: {' '.join(map(str, state.players[0].hand))}." in summary
    assert "- Ben: 0 honor, 3 shuriken. Hand: 4 hidden." in summary
    assert "House 1: Taira token 2" in summary


def test_cards_that_differ_only_in_their_ids_get_different_labels():
    cards = standard("ninjato").cards
    rumors = cards.rumors | {"twin": cards.rumors["legend_fan"]}
    skills = cards.skills | {"double": cards.skills["disguise_crane"]}
    rules = NinjatoRules(replace(cards, rumors=rumors, skills=skills), 1)
    state = next(state for _, state, _ in decisions("ninjato") if state.phase == "reward")
    view = replace(
        rules_of(standard("ninjato")).view(state, state.seat),
        pavilion=("legend_fan", "legend_jade", "master_fan", "twin"),
        sensei=("disguise_crane", "disguise_snake", "double"),
    )
    actions = [*map(TakeRumor, view.pavilion), *(LearnSkill(tile, None) for tile in view.sensei)]
    assert [rules.label_action(view, action).text.partition(" for ")[0] for action in actions] == [
        "Take a legend rumor (legend_fan)",
        "Take a legend rumor (priced at 1 jade)",
        "Take a master rumor",
        "Take a legend rumor (twin)",
        "Learn Disguise (disguise_crane)",
        "Learn Disguise (snake style)",
        "Learn Disguise (double)",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_card_of_an_edition_has_a_text(game):
    edition = standard(game)
    tables = msgspec.to_builtins(edition.cards)
    ids = [id for name, table in tables.items() if name != "scoring_order" for id in table]
    texts = rules_of(edition).card_texts()
    assert sorted(card.id for card in texts if card.kind != "ninja") == sorted(ids)
    assert all(card.name and card.text.endswith(".") for card in texts)

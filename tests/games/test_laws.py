"""The built-in games keep the laws, and stricter ones that need a probe or a game of their size."""

import hashlib
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.ai.turn import choose, situation
from games.catalog import BUILT_IN
from games.engine.chance import RandomChance
from games.engine.edition_files import check_data
from games.engine.game import LEVELS
from games.engine.steps import IllegalAction, advance, fold, play
from games.engine.strict import convert
from games.laws import LAWS, Sample, judge
from tests.games.histories import History, at_random, plain, replayed, standard
from tests.games.probes import PROBES
from tests.games.recorded import RECORDED

LONGEST_GAME = 3000
MOST_ACTIONS = 2500
NAMES = ("Ada", "Bo", "Cy", "Di")

encode = msgspec.json.encode


@pytest.fixture(params=BUILT_IN, ids=lambda game: game.id)
def game(request):
    return request.param


@cache
def histories(game):
    seat_counts = range(game.min_seats, game.max_seats + 1)
    return [
        *(at_random(standard(game.id), seats, f"law-{seats}-{n}") for seats in seat_counts for n in range(2)),
        *(replayed(record) for record in RECORDED if record["game"] == game.id),
    ]


def positions(game, about=None):
    """Every position with its history, or about so many of them, evenly spread."""
    every = [(history, position) for history in histories(game) for position in history.positions]
    return every[:: len(every) // about | 1] if about else every


def twins(game, about):
    """A position, a viewer, and the facts and state of a game that differs only in its secrets."""
    rng = Random(0)
    for history, position in positions(game, about):
        if (active := history.rules.active(position.state)) is not None:
            viewer = rng.choice([active, *history.viewers])
            facts = PROBES[game.id].other_secrets(history, position.facts, viewer, rng)
            if (state := fold(history.rules, history.initial, facts)) != position.state:
                yield history, position, viewer, facts, state


@cache
def sample(game):
    return Sample(game, histories(game))


@pytest.mark.parametrize("law", LAWS, ids=lambda law: law.__name__)
def test_the_game_keeps_the_law(game, law):
    assert judge(law, sample(game)).fault is None


def test_every_listed_action_is_accepted_as_a_client_would_send_it(game):
    chance = RandomChance(Random(0))
    for history, position in positions(game, 1000):
        rules = history.rules
        legal = rules.legal_actions(position.state)
        assert len(set(legal)) == len(legal)
        for action in legal:
            sent = {
                name: part[::-1] if isinstance(part, list) else part for name, part in plain(action).items()
            }
            received = rules.canonical(convert(sent, game.action_type))
            assert received == action
            assert play(rules, position.state, received, chance).facts


def test_any_other_action_is_refused(game):
    rng = Random(0)
    seen = {
        action: None for history, at in positions(game) for action in history.rules.legal_actions(at.state)
    }
    assert {type(action) for action in seen} == set(get_args(game.action_type))
    for history, position in positions(game, 100):
        legal = {encode(action) for action in history.rules.legal_actions(position.state)}
        for action in rng.sample(list(seen), 100):
            if encode(action) not in legal:
                with pytest.raises(IllegalAction):
                    play(history.rules, position.state, action, RandomChance(rng))


def test_components_are_conserved(game):
    for history, position in positions(game):
        assert PROBES[game.id].lost_or_gained(history, position.state) == []


def assert_played_to_an_end(history):
    rules = history.rules
    assert history.last.move <= LONGEST_GAME
    for position in history.positions[:-1]:
        assert rules.active(position.state) in range(history.seats)
        assert rules.result(position.state) is None
        assert 0 < len(rules.legal_actions(position.state)) <= MOST_ACTIONS
    end = history.last.state
    result = rules.result(end)
    assert rules.active(end) is None
    assert len(result.scores) == len(result.ranks) == history.seats
    assert list(result.ranks) == [1 + sum(other < rank for other in result.ranks) for rank in result.ranks]
    first = tuple(seat for seat, rank in enumerate(result.ranks) if rank == 1)
    assert result.winners == first or (result.winners == () and not history.game.competitive)
    assert all(rules.view(end, viewer) == rules.view(end, "all") for viewer in history.viewers)


def test_play_ends_with_a_result_and_nothing_hidden(game):
    for history in histories(game):
        assert_played_to_an_end(history)


@pytest.mark.parametrize("codec", [msgspec.json, msgspec.msgpack], ids=["json", "msgpack"])
def test_a_state_survives_storage(game, codec):
    decoder = codec.Decoder(game.state_type)
    for _, position in positions(game):
        assert decoder.decode(codec.encode(position.state)) == position.state


def test_views_and_redacted_facts_fit_their_declared_types(game):
    decoder = msgspec.json.Decoder(tuple[game.view_type, list[game.fact_type]])
    for history, position in positions(game):
        rules = history.rules
        shown = rules.view(position.state, None), [rules.redact(fact, None) for fact in position.new]
        assert decoder.decode(encode(shown)) == shown


def test_a_determinized_state_gives_the_same_view_and_can_be_played_on(game):
    rng = Random(0)
    for history, position in positions(game, 500):
        rules, viewer = history.rules, rng.choice(history.viewers)
        view = rules.view(position.state, viewer)
        state = rules.determinize(view, [rules.redact(fact, viewer) for fact in position.facts], rng)
        assert rules.view(state, viewer) == view
        assert rules.result(state) == rules.result(position.state)
        assert PROBES[game.id].lost_or_gained(history, state) == []
        if viewer == rules.active(state):
            assert rules.legal_actions(state) == rules.legal_actions(position.state)
        for _ in range(10):
            if legal := rules.legal_actions(state):
                state = advance(rules, state, rng.choice(legal), RandomChance(rng)).state


def test_two_games_that_differ_only_in_secrets_give_a_viewer_the_same_bytes(game):
    def served(rules, state, facts, viewer):
        redacted = [rules.redact(fact, viewer) for fact in facts]
        legal = rules.legal_actions(state) if viewer == rules.active(state) else []
        text = [rules.describe(fact, NAMES) for fact in redacted]
        return encode([rules.view(state, viewer), legal, redacted, text])

    pairs = list(twins(game, 200))
    assert len(pairs) > 50
    for history, position, viewer, facts, state in pairs:
        rules = history.rules
        assert served(rules, state, facts, viewer) == served(rules, position.state, position.facts, viewer)
        assert rules.view(state, "all") != rules.view(position.state, "all")


@pytest.mark.parametrize(("level", "count"), [("easy", 30), ("medium", 30), ("hard", 4)])
def test_the_ai_decides_the_same_whatever_it_may_not_see(game, level, count):
    def decision(history, state, facts, move):
        return choose(game, level, situation(history.rules, state, lambda: facts, history.seed, move))

    choices = [
        (history, position, facts, state)
        for history, position, viewer, facts, state in twins(game, 300)
        if viewer == history.rules.active(state) and len(history.rules.legal_actions(state)) > 1
    ]
    for history, position, facts, state in Random(0).sample(choices, count):
        action = decision(history, position.state, position.facts, position.move + 1)
        assert action in history.rules.legal_actions(state)
        assert decision(history, state, facts, position.move + 1) == action


def test_an_appraisal_ranks_every_legal_action(game):
    for history, position in positions(game, 200):
        if history.rules.active(position.state) is not None:
            known = situation(history.rules, position.state, position.facts.copy, history.seed, position.move)
            actions, values = zip(*game.appraise(known), strict=True)
            assert sorted(map(encode, actions)) == sorted(map(encode, known.legal))
            assert list(values) == pytest.approx(sorted(values, reverse=True))


def test_every_fact_has_a_sentence_or_is_book_keeping(game):
    met, silent = set(), set()
    for history in histories(game):
        for fact in history.last.facts:
            met.add(type(fact))
            for viewer in (None, "all"):
                sentence = history.rules.describe(history.rules.redact(fact, viewer), NAMES)
                if sentence:
                    assert sentence[0].isupper(), sentence
                    assert sentence[-1] in ".!", sentence
                    assert not any(raw in sentence for raw in ("_", "None", "{", "[")), sentence
                else:
                    silent.add(fact.__struct_config__.tag)
    assert met == set(get_args(game.fact_type))
    assert silent <= PROBES[game.id].book_keeping


def test_a_move_that_drew_cannot_be_undone(game):
    for history, position in positions(game):
        assert not position.drew or any(map(history.rules.reveals, position.new))


def played_by_the_ai(edition, seats, seed, hard_moves):
    """Easy and medium take turns. Hard is slow, so it plays only the moves listed."""
    history = History(edition, seats, {}, seed)

    def pick(legal):
        last = history.last
        level = "hard" if last.move in hard_moves else LEVELS[last.move % 2]
        return choose(
            history.game, level, situation(history.rules, last.state, lambda: last.facts, seed, last.move + 1)
        )

    return history.play_out(pick)


def fingerprint(game_id):
    history = played_by_the_ai(standard(game_id), 2, "again", hard_moves={9, 14, 25, 100})
    return hashlib.sha256(encode(history.last.facts)).hexdigest()


def test_a_seeded_match_repeats_exactly_in_another_process(game):
    code = f"from tests.games.test_laws import fingerprint; print(fingerprint({game.id!r}))"
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    environment = os.environ | {"PYTHONHASHSEED": other}
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=root, env=environment, text=True)
    assert printed.strip() == fingerprint(game.id)


def test_the_order_of_an_editions_entries_changes_no_game(game):
    def backwards(value):
        return {key: backwards(value[key]) for key in reversed(value)} if isinstance(value, dict) else value

    edition = standard(game.id)
    one, other = (
        played_by_the_ai(cards, 2, "order", hard_moves={14}).last.facts
        for cards in (edition, check_data(backwards(edition.data), game))
    )
    assert one == other


def generated(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


@generated(40)
@given(data=st.data())
def test_no_accepted_edition_stalls_or_breaks_a_game(game, data):
    edition = check_data(data.draw(PROBES[game.id].editions()), game)
    history = at_random(edition, data.draw(st.integers(game.min_seats, game.max_seats)), edition.id)
    assert_played_to_an_end(history)
    for position in history.positions[::10]:
        assert PROBES[game.id].lost_or_gained(history, position.state) == []
    assert "".join(history.rules.describe(fact, NAMES) for fact in history.last.facts)


@generated(5)
@given(data=st.data())
def test_every_level_plays_any_accepted_edition(game, data):
    edition = check_data(data.draw(PROBES[game.id].editions()), game)
    assert_played_to_an_end(played_by_the_ai(edition, game.max_seats, edition.id, hard_moves={14, 60}))

"""The search that knows no game."""

from dataclasses import replace
from statistics import fmean

import pytest

from games.ai.defaults import with_defaults
from games.ai.search import Search
from games.ai.turn import situation
from games.catalog import BUILT_IN, GAMES
from tests.games import kuhn
from tests.games.contests import contest
from tests.games.histories import at_random, standard
from tests.support.packages import example


def facing_a_bet(card, rival, seed="1"):
    facts = [kuhn.Dealt(0, rival), kuhn.Dealt(1, card), kuhn.Event(0, True)]
    return situation(kuhn.KuhnRules(None, 1), kuhn.State((rival, card), (True,)), lambda: facts, seed, 2)


@pytest.mark.parametrize("seed", "123")
def test_it_calls_with_the_king_and_folds_the_jack(seed):
    assert Search(300).choose(facing_a_bet(2, 0, seed)) == kuhn.Bet()
    assert Search(300).choose(facing_a_bet(0, 1, seed)) == kuhn.Pass()


def test_its_values_follow_from_the_seed_and_not_from_a_secret():
    values = Search(300).appraise(facing_a_bet(1, 0))
    assert Search(300).appraise(facing_a_bet(1, 2)) == values
    assert Search(300).appraise(facing_a_bet(1, 0, "another seed")) != values


@pytest.mark.slow
def test_medium_beats_random_play_at_the_example(monkeypatch):
    game = with_defaults(example().AUCTION)
    monkeypatch.setitem(GAMES, game.id, game)
    games = contest(game.id, ["medium", "easy"], "levels", 30)
    assert fmean(medium.win for medium, _ in games) > 0.65


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.id)
def test_it_keeps_to_its_steps_in_a_long_game(game, monkeypatch):
    history = at_random(standard(game.id), 2, "search")
    position, decide, moves = history.positions[5], history.rules.decide, []
    monkeypatch.setattr(history.rules, "decide", lambda *move: moves.append(decide(*move)))
    known = situation(history.rules, position.state, lambda: position.facts, "search", 6)
    assert Search(400, game.competitive).choose(known) in known.legal
    assert 0 < len(moves) <= 400


def test_only_what_a_game_lacks_is_added():
    assert with_defaults(kuhn.KUHN) is kuhn.KUHN
    game = with_defaults(replace(kuhn.KUHN, players={"easy": kuhn.bet_with_the_king}))
    assert list(game.players) == ["easy", "medium", "hard"]
    assert (game.players["easy"], game.appraise) == (kuhn.bet_with_the_king, kuhn.appraise)

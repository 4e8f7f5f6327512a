"""A level's seeded games are public: these are the games that it played when it was released."""

import hashlib

import msgspec
import pytest

from games.ai.turn import choose, situation
from games.catalog import GAMES
from games.engine.chance import SeededChance
from games.engine.editions import STANDARD, bundled
from games.engine.steps import begin, play


def fingerprint(game_id, levels):
    game = GAMES[game_id]
    rules = game.rules(bundled(game)[STANDARD].cards, 1)
    step = begin(rules, len(levels), game.options_type(), SeededChance("pinned", 0))
    facts, actions = list(step.facts), []
    while (seat := rules.active(step.state)) is not None:
        move = len(actions) + 1
        actions.append(choose(game, levels[seat], situation(rules, step.state, facts.copy, "pinned", move)))
        step = play(rules, step.state, actions[-1], SeededChance("pinned", move))
        facts += step.facts
    return hashlib.sha256(msgspec.json.encode(actions)).hexdigest()[:16]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "levels", "released"),
    [
        ("ninjato", "easy medium medium easy", "db2d884e39ddb754"),
        ("ninjato", "hard medium", "88e596a06075d884"),
        ("ninjato", "easy hard medium", "4736f7f542d2c4fd"),
        ("ninjato", "expert medium", "caf58209ca5fbc4a"),
        ("ninjato", "easy expert medium", "ce67cb4a60b6f8a5"),
        ("strawberry-ninja", "easy medium", "7aa6fbfa86c06f20"),
        ("strawberry-ninja", "hard", "d0ec0808cf58095f"),
    ],
)
def test_a_released_level_plays_as_it_did(game, levels, released):
    assert fingerprint(game, levels.split()) == released

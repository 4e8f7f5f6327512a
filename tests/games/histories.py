"""Recorded and random games of the installed games, kept position by position."""

from functools import cache

import msgspec

from games.catalog import GAMES
from games.engine.editions import STANDARD, bundled
from games.engine.strict import convert
from games.laws import histories


class History(histories.History):
    def __init__(self, edition, seats, options, seed):
        super().__init__(edition, seats, options, seed, rules_of(edition))

    def play(self, action, redraw=None):
        assert action in self.rules.legal_actions(self.last.state)
        super().play(action, redraw)


def standard(game_id):
    return bundled(GAMES[game_id])[STANDARD]


@cache
def rules_of(edition):
    return edition.game.rules(edition.cards, edition.game.rules_version)


def replayed(record):
    history = History(standard(record["game"]), record["seats"], record["options"], record["seed"])
    for action in record["actions"]:
        history.play(convert(action, history.game.action_type))
    return history


def at_random(edition, seats, seed):
    return History(edition, seats, {}, seed).play_at_random()


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))

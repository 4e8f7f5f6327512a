"""Games played without a server, kept position by position."""

from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import msgspec

from games.catalog import GAMES
from games.engine.chance import SeededChance
from games.engine.editions import STANDARD, bundled
from games.engine.steps import begin, play
from games.engine.strict import convert

LONGEST_GAME = 3000


@dataclass
class Position:
    """The state after `move` actions. `new` are the facts of the last, and `facts` all so far."""

    move: int
    state: Any
    new: list
    drew: bool
    facts: list


class History:
    def __init__(self, edition, seats, options, seed):
        self.edition, self.game, self.seats, self.seed = edition, edition.game, seats, seed
        self.rules = rules_of(edition)
        self.options = convert(options, self.game.options_type)
        self.rules.check_options(self.options)
        chance = SeededChance(seed, 0)
        step = begin(self.rules, seats, self.options, chance)
        self.positions = [Position(0, step.state, step.facts, chance.drew, step.facts)]

    @property
    def last(self):
        return self.positions[-1]

    @property
    def initial(self):
        return self.rules.initial(self.seats, self.options)

    def play(self, action):
        move = self.last.move + 1
        chance = SeededChance(self.seed, move)
        step = play(self.rules, self.last.state, action, chance)
        self.positions.append(
            Position(move, step.state, step.facts, chance.drew, self.last.facts + step.facts)
        )

    def play_out(self, pick):
        """Play to the end with `pick`, a function of the legal actions."""
        while legal := self.rules.legal_actions(self.last.state):
            assert self.last.move < LONGEST_GAME
            self.play(pick(legal))
        return self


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
    """Each type of action is as likely as any other, so that long lists do not crowd out the rest."""
    rng = Random(seed)

    def pick(legal):
        kind = type(rng.choice(list({type(action): action for action in legal}.values())))
        return rng.choice([action for action in legal if type(action) is kind])

    return History(edition, seats, {}, seed).play_out(pick)


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))

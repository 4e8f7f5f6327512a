"""Lay out a position of Ninjato in a few words, and play from it."""

import msgspec
from msgspec.structs import replace

from games.engine.editions import STANDARD, bundled
from games.engine.steps import begin, play
from games.engine.strict import convert
from games.ninjato.game import NINJATO
from games.ninjato.state import House, Player, Raid

EDITION = bundled(NINJATO)[STANDARD]
RULES = NINJATO.rules(EDITION.cards, NINJATO.rules_version)
NAMES = ("Ada", "Bo", "Cy", "Di")


class FirstOfEachPile:
    def pick(self, pile, size):
        return 0


def pile(words):
    """`"3 1"` as `(1, 3)`, and `"jade fan"` as `("fan", "jade")`."""
    return tuple(sorted(int(word) if word.isdigit() else word for word in words.split()))


def seat(**belongings):
    return Player(
        **{name: pile(value) if isinstance(value, str) else value for name, value in belongings.items()}
    )


def house(plain="", red="", sentry="guard_3", clan="taira", honor=2):
    return House(clan, honor, sentry, pile(plain), pile(red))


class Table:
    """Seat 0 is to place, in the order 0, 1, ..., and every draw takes the first card of its pile.

    Keywords replace parts of the state, with rows and piles given as words. `houses` replaces the
    first few houses.
    """

    def __init__(self, *players, houses=(), **parts):
        players += (seat(),) * (2 - len(players))
        state = begin(RULES, len(players), NINJATO.options_type(), FirstOfEachPile()).state
        for name, value in parts.items():
            if name.endswith(("_pile", "_discards")):
                parts[name] = RULES.box.decks[name.split("_")[0]].plus(b"", pile(value))
            elif name in ("dojo", "sensei", "palace", "pavilion"):
                parts[name] = pile(value)
        self.state = replace(state, players=players, houses=(*houses, *state.houses[len(houses) :]), **parts)
        self.facts = []

    @property
    def view(self):
        return RULES.view(self.state, "all")

    @property
    def me(self):
        return self.state.players[0]

    @property
    def asked(self):
        return self.view.active, self.view.phase

    @property
    def text(self):
        return " ".join(filter(None, (RULES.describe(fact, NAMES) for fact in self.facts)))

    def play(self, kind, **fields):
        action = RULES.canonical(convert({"type": kind, **fields}, NINJATO.action_type))
        step = play(RULES, self.state, action, FirstOfEachPile())
        self.state, self.facts = step.state, step.facts
        return self

    def attack(self, card, kickers=0, skills=""):
        return self.play("attack", card=card, kickers=kickers, skills=skills.split())

    def legal(self, kind):
        """The fields of each legal action of one type: a tuple, or the value if there is only one."""
        actions = map(msgspec.to_builtins, RULES.legal_actions(self.state))
        fields = [tuple(action.values())[1:] for action in actions if action["type"] == kind]
        return {values[0] if len(values) == 1 else values for values in fields}

    def can(self, kind):
        return bool(self.legal(kind))


def raiding(player, target=None, *, guard="guard_3", approach="strength", loot="", **parts):
    """Seat 0 in house 0: in a fight, or with `guard=None` between two."""
    raid = Raid(0, approach, pile(loot), guard)
    houses = [target or house("fan scroll vase")]
    return Table(player, houses=houses, raid=raid, phase="fight" if guard else "banzai", **parts)


def last_turn(number, *players, **parts):
    """The last seat is to place the last shuriken of a round."""
    players += (seat(),) * (2 - len(players))
    spent = [replace(player, shuriken=0) for player in players[:-1]]
    return Table(*spent, replace(players[-1], shuriken=1), seat=len(players) - 1, round=number, **parts)


def after_round(number, *players, **parts):
    """A round ended by a raid on house 4 that changes no seat's belongings."""
    return last_turn(number, *players, **parts).play("raid", house=4, approach="strength").play("give_up")

"""The computer players."""

from collections.abc import Sequence
from typing import TypeAlias

from games.engine.chance import RandomChance
from games.engine.game import Situation
from games.engine.steps import advance
from games.strawberry_ninja.actions import Action, Pounce
from games.strawberry_ninja.cards import NINJA
from games.strawberry_ninja.facts import Fact
from games.strawberry_ninja.grid import distance
from games.strawberry_ninja.state import State
from games.strawberry_ninja.view import View

Known: TypeAlias = Situation[Action, Fact, View]


def appraise(known: Known) -> Sequence[tuple[Action, float]]:
    """Look one turn ahead in an invented state: turn up cards, then close in on the Ninja."""
    rules, chance = known.rules, RandomChance(known.rng)
    state = rules.determinize(known.view, known.seen(), known.rng)

    def worth(before: State, action: Action) -> float:
        if isinstance(action, Pounce):
            under = known.view.grid[before.kitty]
            return 1.0 if under and under.card == NINJA else 0.0
        after = advance(rules, before, action, chance).state
        if after.phase == "shift_again":
            return max(worth(after, second) for second in rules.legal_actions(after))
        for cell, card in enumerate(known.view.grid):
            if card and card.card == NINJA and before.phase != "lay_out":
                cell = next(at for at, there in enumerate(after.grid) if there and there.id == NINJA)
                return 0.9 - distance(cell, after.kitty) / 10 + known.rng.random() / 20
        return 0.1 + sum(card.known for card in after.grid if card) / 20 + known.rng.random() / 50

    return sorted(((action, worth(state, action)) for action in known.legal), key=lambda pair: -pair[1])


def best(known: Known) -> Action:
    return appraise(known)[0][0]

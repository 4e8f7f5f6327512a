"""Strawberry Ninja behind the engine's protocol."""

from collections.abc import Sequence
from random import Random

from games.engine.breakdown import Breakdown, Finish
from games.engine.rules import Result, Rules
from games.engine.texts import CardText
from games.strawberry_ninja import memory, sentences, words
from games.strawberry_ninja.actions import Action
from games.strawberry_ninja.cards import Cards, Options, check_options
from games.strawberry_ninja.facts import Fact
from games.strawberry_ninja.hunt import Hunt
from games.strawberry_ninja.state import State, evolve
from games.strawberry_ninja.view import View, redact, reveals, view

TURNS = 12
DIFFICULT_TURNS = 10


class StrawberryNinjaRules(Hunt, Rules[State, Action, Fact, View]):
    evolve = staticmethod(evolve)
    view = staticmethod(view)
    redact = staticmethod(redact)
    reveals = staticmethod(reveals)
    describe = staticmethod(sentences.describe)
    label_action = staticmethod(words.label)
    prompt_text = staticmethod(words.prompt)
    progress_text = staticmethod(words.progress)

    def __init__(self, cards: Cards, version: int) -> None:
        super().__init__(cards)
        self.cards = cards
        self.version = version

    def check_options(self, options: Options) -> None:
        check_options(self.cards, options)

    def initial(self, seats: int, options: Options) -> State:
        return State(
            seats=seats,
            last_turn=DIFFICULT_TURNS if options.difficult else TURNS,
            field=tuple(sorted(options.field or ())),
            field_named=options.field is not None,
        )

    def active(self, state: State) -> int | None:
        return None if state.phase == "over" else state.seat

    def result(self, state: State) -> Result | None:
        return state.result

    def determinize(self, view: View, seen: Sequence[Fact], rng: Random) -> State:
        return memory.determinize(self.box, view, seen, rng)

    def breakdown(self, finish: Finish) -> Breakdown:
        state: State = finish.state
        variant = "Difficult" if state.last_turn == DIFFICULT_TURNS else "Standard"
        name = f"{variant}, chosen field" if state.field_named else variant
        return Breakdown("Wins by variant", {name: int(finish.won)}, rates=True)

    def summary_text(self, view: View, names: Sequence[str]) -> str:
        return words.summary(self.cards, view, names)

    def card_texts(self) -> Sequence[CardText]:
        return words.card_texts(self.cards)

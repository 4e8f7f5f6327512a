"""Positions drawn as text.

A cell is `.` for the gap or a card's letter: lower case face down, upper case face up, and followed
by `?` if it was peeked at. Kitty is a `*` after her cell.
"""

from games.engine.chance import SeededChance
from games.engine.steps import play
from games.strawberry_ninja.state import Card, State
from tests.games.histories import rules_of, standard

RULES = rules_of(standard("strawberry-ninja"))
CARDS = {
    "s": "strawberries",
    "n": "ninja",
    "g": "gopher_hole",
    "b": "butterfly",
    "k": "scarecrow",
    "c": "catnip",
    "w": "wheelbarrow",
    "v": "weather_vane",
    "p": "sprinkler",
    "z": "sunny_spot",
    "d": "barking_dog",
}


class Table:
    def __init__(self, drawing, movement="up right down left", **state):
        cells = drawing.replace("/", " ").split()
        grid = tuple(
            None
            if cell[0] == "."
            else Card(CARDS[cell[0].lower()], cell[0].isupper() or "?" in cell, cell[0].isupper())
            for cell in cells
        )
        defaults = {"seats": 2, "last_turn": 12, "turn": 1, "phase": "shift", "movement_unknown": 4}
        self.facts = []
        self.state = State(
            field=tuple(sorted(card.id for card in grid if card and card.id != "ninja")),
            grid=grid,
            gap=grid.index(None),
            kitty=next(at for at, cell in enumerate(cells) if "*" in cell),
            movement=tuple(movement.split()),
            **defaults | state,
        )

    def play(self, *actions):
        for action in actions:
            step = play(RULES, self.state, action, SeededChance("table", 1))
            self.state, self.facts = step.state, step.facts
        return self

    @property
    def legal(self):
        return set(RULES.legal_actions(self.state))

    @property
    def view(self):
        return RULES.view(self.state, 0)

    @property
    def text(self):
        sentences = (RULES.describe(RULES.redact(fact, 0), ["Ada", "Bo"]) for fact in self.facts)
        return " ".join(filter(None, sentences))

    @property
    def drawing(self):
        letters = {card: letter for letter, card in CARDS.items()}
        cells = [
            "."
            if card is None
            else letters[card.id].upper()
            if card.face_up
            else letters[card.id] + "?" * card.known
            for card in self.state.grid
        ]
        cells[self.state.kitty] += "*"
        return " / ".join(" ".join(cells[row : row + 4]) for row in (0, 4, 8))

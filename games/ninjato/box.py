"""An edition's cards, laid out in the tables that the rules look things up in."""

from typing import Any

from games.engine.piles import Deck
from games.ninjato.components import CARDS, Approach, Effect, PileName
from games.ninjato.edition import NinjatoEdition


class Box:
    def __init__(self, edition: NinjatoEdition) -> None:
        self.guards = edition.guards
        self.elites = edition.elites
        self.skills = edition.skills
        self.envoys = edition.envoys
        self.rumors = edition.rumors
        self.scoring_order = {int(number): clans for number, clans in edition.scoring_order.items()}
        self.effects: dict[str, Effect] = {name: skill.effect for name, skill in self.skills.items()}

        self.defences: dict[Approach, dict[str, tuple[int, ...]]] = {"strength": {}, "stealth": {}}
        """By approach and guard or elite: the value of each fighter."""
        for approach, values in self.defences.items():
            for name, guard in self.guards.items():
                values[name] = (guard.value,)
            for name, elite in self.elites.items():
                values[name] = tuple(getattr(fighter, approach) for fighter in elite.fighters)

        dojo = {int(card): copies for card, copies in edition.dojo.items()}
        tiles = {name: skill.copies for name, skill in self.skills.items()}
        disguises = {name: tiles.pop(name) for name in self.skills if self.effects[name] == "disguise"}
        self.decks: dict[PileName, Deck[Any]] = {
            "dojo": Deck({card: dojo.get(card, 0) for card in CARDS}),
            "treasures": Deck(edition.treasures),
            "guards": Deck({name: guard.copies for name, guard in self.guards.items()}),
            "elites": Deck({name: elite.copies for name, elite in self.elites.items()}),
            "skills": Deck(tiles),
            "disguises": Deck(disguises),
            "envoys": Deck(dict.fromkeys(self.envoys, 1)),
            "rumors": Deck({name: rumor.copies for name, rumor in self.rumors.items()}),
        }

    def first_with(self, effect: Effect, tiles: tuple[str, ...]) -> str | None:
        """The first of these tiles that has the effect."""
        for tile in tiles:
            if self.effects[tile] == effect:
                return tile
        return None

"""An edition is a game's card data, known by a hash of its content."""

import hashlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
import tomli

from games.engine.game import Game
from games.engine.strict import convert

STANDARD = "standard-1"


class Edition:
    """Checked card data. `data` is its JSON form, and `cards` the game's typed one."""

    def __init__(self, game: Game, cards: Any, name: str | None = None) -> None:
        self.game = game
        self.cards = cards
        self.data: dict[str, Any] = {"game": game.id, **msgspec.json.decode(msgspec.json.encode(cards))}
        self.hash = hashlib.sha256(msgspec.json.encode(self.data, order="sorted")).hexdigest()
        self.id = name or self.hash[:24]

    @classmethod
    def stored(cls, game: Game, data: Mapping[str, Any], name: str | None = None) -> "Edition":
        """An edition that was accepted once, and so is not judged again by today's checks."""
        cards = {key: value for key, value in data.items() if key not in ("game", "id")}
        return cls(game, convert(cards, game.edition_type), name)


@cache
def bundled(game: Game) -> Mapping[str, Edition]:
    """The editions that ship with the game or in `seeds/editions/`, by id. One is always `STANDARD`."""
    folder = files("seeds") / "editions" / game.id
    seeds = [file for file in folder.iterdir() if file.name.endswith(".toml")] if folder.is_dir() else []
    documents = [tomli.loads(file.read_text("utf-8")) for file in seeds]
    data = {STANDARD: {}, **{document["id"]: document for document in documents}, **game.editions}
    return {name: Edition.stored(game, cards, name) for name, cards in data.items()}

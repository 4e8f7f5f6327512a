"""Views as observations, and actions as indexes: one mapping for training and for live play."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from games.catalog import GAMES
from games.engine.edition_files import check_data
from games.engine.editions import STANDARD, Edition, bundled
from games.engine.errors import Invalid
from games.training.features import Layout
from games.training.ninjato import NinjatoLayout
from games.training.strawberry_ninja import StrawberryNinjaLayout

Observation: TypeAlias = dict[str, NDArray[Any]]
EditionChoice: TypeAlias = str | Mapping[str, Any]
"""The id of an edition that ships with Tatami, or an edition's card data."""

LAYOUTS: Mapping[str, Callable[[Any], Layout]] = {
    "ninjato": NinjatoLayout,
    "strawberry-ninja": StrawberryNinjaLayout,
}


class Encoding:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        game = edition.game
        self._layout: Layout = (game.training_layout or LAYOUTS[game.id])(edition.cards)
        self.actions = sorted(set(self._layout.actions()), key=_spelling)
        self._indexes = {action: index for index, action in enumerate(self.actions)}

    def observation(self, view: Any, seat: int, legal: Iterable[Any]) -> Observation:
        features = np.asarray(self._layout.features(view, seat), np.float32)
        return {"observation": features, "action_mask": self.mask(legal)}

    def mask(self, legal: Iterable[Any]) -> NDArray[np.int8]:
        mask = bytearray(len(self.actions))
        for action in legal:
            mask[self._indexes[action]] = 1
        return np.frombuffer(mask, np.int8)

    def action(self, index: int) -> Any:
        if not 0 <= index < len(self.actions):
            raise ValueError(f"An action is an index from 0 to {len(self.actions) - 1}, not {index}.")
        return self.actions[index]


def encoding_for(game: str, edition: EditionChoice = STANDARD) -> Encoding:
    if game not in GAMES:
        raise ValueError(f"There is no game {game!r}. The games are {', '.join(GAMES)}.")
    if not (GAMES[game].training_layout or game in LAYOUTS):
        raise ValueError(f"{GAMES[game].name} cannot be trained on: its `Game` has no `training_layout`.")
    if isinstance(edition, str) and edition not in bundled(GAMES[game]):
        raise ValueError(
            f"The edition {edition!r} does not ship with Tatami: pass its card data as `edition`."
        )
    return _encoding(game, edition if isinstance(edition, str) else msgspec.json.encode(edition))


@lru_cache(maxsize=16)
def _encoding(game: str, edition: str | bytes) -> Encoding:
    if isinstance(edition, str):
        return Encoding(bundled(GAMES[game])[edition])
    try:
        return Encoding(check_data(msgspec.json.decode(edition), GAMES[game]))
    except Invalid as fault:
        raise ValueError(f"edition: {fault}") from None


def _spelling(action: Any) -> bytes:
    """An order that depends on the actions alone, however they were listed."""
    return msgspec.json.encode([action.__struct_config__.tag, action], order="sorted")

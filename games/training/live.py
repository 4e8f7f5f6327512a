"""A match as the API serves it, in the terms that a policy was trained in."""

from collections.abc import Mapping
from typing import Any

import msgspec

from games.engine.editions import STANDARD
from games.training.encoding import EditionChoice, Encoding, Observation, encoding_for


def observe(match: Mapping[str, Any], edition: EditionChoice | None = None) -> Observation:
    """The `observation` and `action_mask` that the environment would give the match's viewer.

    For an uploaded edition, pass its card data as `edition`.
    """
    if match.get("state") is None or not isinstance(match.get("viewer"), int):
        raise ValueError("Only a started match, read with its `state` from a seat, can be observed.")
    encoding = _encoding(match, edition)
    game = encoding.edition.game
    view = msgspec.convert(match["state"], game.view_type)
    legal = [msgspec.convert(action, game.action_type) for action in match["legal_actions"]]
    return encoding.observation(view, match["viewer"], legal)


def action_for(match: Mapping[str, Any], index: int, edition: EditionChoice | None = None) -> dict[str, Any]:
    """The action with this index, as the API takes it."""
    action: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(_encoding(match, edition).action(index)))
    return action


def _encoding(match: Mapping[str, Any], edition: EditionChoice | None) -> Encoding:
    return encoding_for(match["game"], match.get("edition", STANDARD) if edition is None else edition)

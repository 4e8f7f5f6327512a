"""What a game says of itself to people and programs, and the words that serve one which says nothing."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct


class Label(Struct, frozen=True):
    """An action in words. `effects` holds the numbers that a client would otherwise work out."""

    text: str
    effects: dict[str, int] = {}


class CardText(Struct, frozen=True):
    """A card, tile or other piece of an edition, as a player reads it."""

    id: str
    kind: str
    name: str
    text: str


def spell_action(action: Any) -> str:
    """`{"type": "place_bid", "coins": 3}` is "Place bid (coins: 3)"."""
    fields = dict(msgspec.to_builtins(action))
    verb = _words(str(fields.pop("type", "act"))).capitalize()
    return f"{verb} ({_spell_fields(fields)})" if fields else verb


def spell_fact(fact: Any, names: Sequence[str]) -> str:
    """`{"type": "bid_placed", "seat": 0, "coins": null}` is "Ada: Bid placed (coins: -)."."""
    fields = dict(msgspec.to_builtins(fact))
    if fields.get("seat") in range(len(names)):
        return f"{names[fields.pop('seat')]}: {spell_action(fields)}."
    return f"{spell_action(fields)}."


def spell_view(view: Any) -> str:
    """A line for each field."""
    fields = msgspec.to_builtins(view, str_keys=True)
    return "\n".join(f"{_words(name).capitalize()}: {_spell(value)}" for name, value in fields.items())


def _words(name: str) -> str:
    return name.replace("_", " ")


def _spell_fields(fields: dict[Any, Any]) -> str:
    return ", ".join(f"{_words(str(name))}: {_spell(value)}" for name, value in fields.items())


def _spell(value: Any) -> str:
    match value:
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case dict():
            return f"({_spell_fields(value)})"
        case list() | tuple():
            return f"[{', '.join(map(_spell, value))}]"
    return str(value)

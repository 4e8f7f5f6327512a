"""The OpenAPI document's schemas: those of the API's own types, made specific to each game."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import msgspec

from games.catalog import BUILT_IN, GAMES
from games.engine.game import Game

Schema: TypeAlias = dict[str, Any]

REFERENCE = "#/components/schemas/"
_PUBLIC_NAMES = {"MatchView": "Match", "EventView": "Event", "SeatView": "Seat"}


def schemas_of(kinds: Sequence[Any]) -> tuple[list[Schema], dict[str, Schema]]:
    """A schema for each msgspec type, and the components that they refer to."""
    schemas, found = msgspec.json.schema_components(kinds, ref_template=REFERENCE + "{name}")
    components = {
        _public(name): {**_renamed(schema), "title": _public(name)} for name, schema in found.items()
    }
    general = [name for name, schema in components.items() if "x-game" in str(schema)]
    for game in GAMES.values():
        parts, own = _game_schemas(game, general)
        components |= own
        for name in general:
            components[_prefix(game) + name] = {
                **_specific(components[name], parts),
                "title": _prefix(game) + name,
            }
    for name in general:
        components[name] = _of_any_game(name, components[name])
    return _renamed(list(schemas)), dict(sorted(components.items()))


def _prefix(game: Game) -> str:
    """The start of the names of a game's components. A package's has a dot, so that it clashes with none."""
    return game.id.title().replace("-", "") if game in BUILT_IN else f"{game.id}."


def _game_schemas(game: Game, taken: Sequence[str]) -> tuple[dict[str, Schema], dict[str, Schema]]:
    """What stands for each placeholder in this game, and the game's components."""
    prefix = _prefix(game)
    kinds = {
        "options": game.options_type,
        "action": game.action_type,
        "view": game.view_type,
        "fact": game.fact_type,
    }
    schemas, found = msgspec.json.schema_components(
        kinds.values(), ref_template=REFERENCE + prefix + "{name}"
    )
    # A game's own type may be called `Event` or `Match` too.
    reserved = {prefix + name for name in taken}
    reserved |= {
        prefix + part.title() for part, schema in zip(kinds, schemas, strict=True) if "$ref" not in schema
    }

    def own(name: str) -> str:
        return f"{_public(name)}_" if _public(name) in reserved else _public(name)

    components = {
        own(prefix + name): {**_renamed(schema, own), "title": own(prefix + name)}
        for name, schema in found.items()
    }
    parts: dict[str, Schema] = {"id": {"type": "string", "const": game.id}}
    for part, schema in zip(kinds, _renamed(list(schemas), own), strict=True):
        if "$ref" not in schema:
            name = prefix + part.title()
            components[name] = (
                {"oneOf": schema["anyOf"], "discriminator": schema["discriminator"]}
                if "discriminator" in schema
                else schema
            )
            schema = {"$ref": REFERENCE + name}
        parts |= {part: schema, f"{part}?": {"anyOf": [schema, {"type": "null"}]}}
    return parts, components


def _specific(schema: Any, parts: dict[str, Schema]) -> Any:
    if isinstance(schema, dict):
        if "x-game" in schema:
            return parts[schema["x-game"]]
        return {key: _specific(value, parts) for key, value in schema.items()}
    return [_specific(item, parts) for item in schema] if isinstance(schema, list) else schema


def _of_any_game(name: str, general: Schema) -> Schema:
    mapping = {game.id: REFERENCE + _prefix(game) + name for game in GAMES.values()}
    choices = [{"$ref": reference} for reference in mapping.values()]
    described: Schema = {key: general[key] for key in ("title", "description") if key in general}
    if "game" in general["properties"]:
        return {**described, "oneOf": choices, "discriminator": {"propertyName": "game", "mapping": mapping}}
    return {**described, "anyOf": choices}


def _public(name: str) -> str:
    if listed := re.fullmatch(r"Page_(\w+)_", name):
        return _public(listed[1]) + "Page"
    # A game's type may have the game's name in its own.
    return _PUBLIC_NAMES.get(name) or re.sub(r"^([A-Z]\w+)\1", r"\1", name)


def _renamed(schema: Any, rename: Callable[[str], str] = _public) -> Any:
    if isinstance(schema, str) and schema.startswith(REFERENCE):
        return REFERENCE + rename(schema.removeprefix(REFERENCE))
    if isinstance(schema, dict):
        return {key: _renamed(value, rename) for key, value in schema.items()}
    return [_renamed(item, rename) for item in schema] if isinstance(schema, list) else schema

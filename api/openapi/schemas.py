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
_JSON_TYPES = {str: "string", int: "integer", bool: "boolean", type(None): "null"}


def schemas_of(kinds: Sequence[Any], only: Game | None = None) -> tuple[list[Schema], dict[str, Schema]]:
    """A schema for each msgspec type, and the components that they refer to, in every game or `only` one."""
    schemas, found = msgspec.json.schema_components(kinds, ref_template=REFERENCE + "{name}")
    components = {
        _public(name): {**_renamed(schema), "title": _public(name)} for name, schema in found.items()
    }
    general = [name for name, schema in components.items() if "x-game" in str(schema)]
    if only:
        parts, own = _game_schemas(only, general)
        components |= own | {name: _specific(components[name], parts) for name in general}
    else:
        for game in GAMES.values():
            parts, own = _game_schemas(game, general)
            components |= own
            for name in general:
                components[_prefix(game) + name] = {
                    **_specific(components[name], parts),
                    "title": _prefix(game) + name,
                }
        components |= {name: _of_any_game(name, components[name]) for name in general}
    return _renamed(list(schemas)), dict(sorted(components.items()))


def with_typed_enums(part: Any) -> Any:
    """Part of a document, in which each enum says its type, and enums that are alternatives are one."""
    if isinstance(part, list):
        return [with_typed_enums(item) for item in part]
    if not isinstance(part, dict):
        return part
    schema = {key: with_typed_enums(value) for key, value in part.items()}
    if isinstance(values := schema.get("enum"), list):
        kinds = sorted({_JSON_TYPES[type(value)] for value in values})
        return {"type": kinds[0] if len(kinds) == 1 else kinds, **schema}
    words = [each for each in schema.get("anyOf", ()) if "enum" in each and each["type"] == "string"]
    if len(words) > 1:
        joined = {"type": "string", "enum": sorted({value for each in words for value in each["enum"]})}
        others = [each for each in schema.pop("anyOf") if each not in words]
        return schema | ({"anyOf": [joined, *others]} if others else joined)
    return schema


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

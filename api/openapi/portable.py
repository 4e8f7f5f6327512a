"""One game's OpenAPI document, reduced to what code generators get right in every language.

Their code for a union is wrong in some languages, and in others throws at a member that it does not know.
So here a tagged union is one object, whose tag says which fields it has.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from api.openapi.schemas import REFERENCE, Schema
from games.engine.game import Game

_NULL = {"type": "null"}
_TEXT = {"type": "string"}
_TIME = re.compile(r"(\w+_)?at|deadline|server_time")


def portable(document: dict[str, Any], game: Game) -> dict[str, Any]:
    exact = document["components"]["schemas"]
    paths = {
        path: {method: _operation(operation, game) for method, operation in methods.items()}
        for path, methods in document["paths"].items()
    }
    schemas = {
        name: _flattened(schema, exact) if "discriminator" in schema else _plain(schema)
        for name, schema in exact.items()
    }
    # Its cards are fields that the schema does not list, which a class would drop.
    schemas["EditionData"] = {"type": "object", "description": "An edition: its `id`, `game` and cards."}
    reduced = {
        **document,
        "info": {
            **document["info"],
            "title": f"Tatami: {game.name}",
            "description": f"Play {game.name}. This document is for code generators; the exact one is "
            "`/openapi.json`. Answers may grow, so ignore fields and values that you do not know.",
        },
        "paths": paths,
        "components": {**document["components"], "schemas": _used(paths, schemas)},
    }
    return _with_requests_renamed(reduced)


def _operation(operation: dict[str, Any], game: Game) -> dict[str, Any]:
    def parameter(exact: dict[str, Any]) -> dict[str, Any]:
        if exact["name"] == "game":
            # Left out, it would let another game's matches into a list.
            only = {"type": "string", "enum": [game.id]}
            return {"name": "game", "in": exact["in"], "required": True, "schema": only}
        return {**exact, "schema": _plain(exact["schema"])}

    def body(exact: dict[str, Any]) -> dict[str, Any]:
        content = {
            media: {"schema": _plain(each["schema"]) if media.endswith(("/json", "+json")) else _TEXT}
            for media, each in exact.get("content", {}).items()
        }
        return {**exact, "content": content} if content else exact

    return {
        **operation,
        "parameters": [parameter(each) for each in operation["parameters"]],
        "responses": {status: body(each) for status, each in operation["responses"].items()},
        **({"requestBody": body(operation["requestBody"])} if "requestBody" in operation else {}),
    }


def _plain(exact: Schema, name: str = "") -> Schema:
    """The schema of the field `name`, with no union but "or null"."""
    schema = {key: value for key, value in exact.items() if key not in ("title", "examples")}
    # The server applies a default. In generated code it is often of the wrong type.
    if (default := schema.pop("default", None)) not in (None, ""):
        schema = _noted(schema, f"By default `{json.dumps(default)}`.")
    if choices := schema.pop("anyOf", None):
        schema.pop("discriminator", None)
        return _joined([_plain(each, name) for each in choices]) | schema
    if schema.get("additionalProperties") is False:
        # A client would refuse an answer that has grown.
        del schema["additionalProperties"]
    if "const" in schema:
        schema["enum"] = [schema.pop("const")]
    if "properties" in schema:
        schema["properties"] = {key: _plain(each, key) for key, each in schema["properties"].items()}
    if members := schema.pop("prefixItems", None):
        schema["items"] = _joined([_plain(each) for each in members])
    else:
        for part in ("items", "additionalProperties"):
            if isinstance(schema.get(part), dict):
                schema[part] = _plain(schema[part])
    match schema.get("type"):
        case "integer" | "string" if any(map(_is_no_case, schema.get("enum", ()))):
            values = schema.pop("enum")
            return _noted(schema, f"One of {_listed(values)}.")
        case "number":
            return {"format": "double", **schema}
        case "string" if _TIME.fullmatch(name) and "enum" not in schema:
            return {"format": "date-time", **schema}
    return schema


def _is_no_case(value: int | str) -> bool:
    """As an enum's case, a number could not be added up, and these words clash with the enum's members."""
    return isinstance(value, int) or value in ("name", "ordinal", "value", "values", "entries", "index")


def _flattened(union: Schema, components: Mapping[str, Schema]) -> Schema:
    """One object with the fields of every member. Only the tag is required."""
    tag, mapping = union["discriminator"]["propertyName"], union["discriminator"]["mapping"]
    members = {value: components[ref.removeprefix(REFERENCE)] for value, ref in mapping.items()}
    fields: dict[str, dict[str, Schema]] = {}
    for value, member in members.items():
        for name, schema in member["properties"].items():
            fields.setdefault(name, {})[value] = _plain(schema, name)
    properties = {
        name: _noted(_joined(list(uses.values())), f"In {_listed(uses)}.") for name, uses in fields.items()
    }
    meanings = [f"- `{value}`: {member.get('description', '')}" for value, member in members.items()]
    return {
        "type": "object",
        "description": "\n".join([f"Its `{tag}` says which other fields it has.", "", *meanings]),
        "properties": properties | {tag: _joined(list(fields[tag].values()))},
        "required": [tag],
    }


def _joined(choices: Sequence[Schema]) -> Schema:
    """The narrowest schema without a union that allows all of these."""
    choices = [each for choice in choices for each in choice.get("anyOf", [choice])]
    values = [each for each in choices if each != _NULL]
    if not values:
        return {}
    kinds = {str(each.get("type") or each.get("$ref")) for each in values}
    if len(kinds) > 1:
        names = sorted(kind.removeprefix(REFERENCE) for kind in kinds)
        return {"description": f"Of more than one type: {' or '.join(names)}."}
    joined = {key: value for key, value in values[0].items() if all(v.get(key) == value for v in values)}
    if all("enum" in each for each in values):
        joined["enum"] = sorted({value for each in values for value in each["enum"]})
    if kinds == {"array"}:
        joined["items"] = _joined([each.get("items", {}) for each in values])
    return {"anyOf": [joined, _NULL]} if _NULL in choices and kinds != {"None"} else joined


def _noted(schema: Schema, note: str) -> Schema:
    return {**schema, "description": f"{schema.get('description', '')} {note}".strip()}


def _listed(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _used(paths: dict[str, Any], schemas: Mapping[str, Schema]) -> dict[str, Schema]:
    """The components that the routes lead to."""
    found: dict[str, Schema] = {}
    waiting = [paths]
    while waiting:
        for name in set(re.findall(f'"{REFERENCE}([^"]+)"', json.dumps(waiting.pop()))) - found.keys():
            found[name] = schemas[name]
            waiting.append(schemas[name])
    return dict(sorted(found.items()))


def _with_requests_renamed(document: dict[str, Any]) -> dict[str, Any]:
    """`NewMatch` becomes `MatchRequest`, since in Go `NewMatch` is the constructor of `Match`."""
    new = r"New([A-Z]\w*)"
    renamed: dict[str, Any] = json.loads(
        re.sub(REFERENCE + new, REFERENCE + r"\1Request", json.dumps(document))
    )
    schemas = renamed["components"]["schemas"]
    renamed["components"]["schemas"] = {
        re.sub(f"^{new}", r"\1Request", name): schemas[name] for name in schemas
    }
    return renamed

"""The OpenAPI document, made from the same declarations that check requests."""

import inspect
import re
from collections.abc import Callable, Iterator
from http import HTTPStatus
from importlib import import_module
from importlib.metadata import version
from typing import Any

import msgspec

from api.http import problems
from api.http.operation import Media, Operation
from api.http.routes import PREFIX
from api.openapi.examples import EXAMPLE_GAMES, EXAMPLES, TO_FILL_IN
from api.openapi.portable import portable
from api.openapi.schemas import Schema, schemas_of, with_typed_enums
from api.resources import RESOURCES
from games.catalog import GAMES
from games.engine.game import Game

_DESCRIPTION = """\
Play Ninjato and Strawberry Ninja, replay whole matches, and run bots.

`POST /accounts` with `{}` gives a guest's token. A body is read as JSON whatever its `Content-Type`,
and an unknown field or query parameter is refused by name. Every error is `application/problem+json`
with a stable `code`, a `reason` for its exact cause, and the `params` that its `detail` names.

**Answers may grow.** Clients must ignore fields, event types, facts and stream events that they do not
know, and tolerate unknown error codes and enum values.

To generate a client in Kotlin, Swift, Dart, Java or Go, use one game's document, `/openapi/{game}.json`.
"""

Describe = Callable[[Any], Schema]


def document(game: Game | None = None) -> dict[str, Any]:
    """The exact document of every game, or one game's, in the plainer form that code generators need."""
    exact: dict[str, Any] = with_typed_enums(_document(game))
    return portable(exact, game) if game else exact


def _document(game: Game | None) -> dict[str, Any]:
    # The first pass only collects the types, whose schemas must be made together.
    kinds: list[Any] = []
    _paths(lambda kind: kinds.append(kind) or {})  # type: ignore[func-returns-value]
    schemas, components = schemas_of(kinds, game)
    in_order = iter(schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tatami", "version": version("tatami"), "description": _DESCRIPTION},
        "tags": [{"name": name, "description": import_module(f"api.{name}").__doc__} for name in RESOURCES],
        "paths": _paths(lambda kind: next(in_order)),
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _paths(describe: Describe) -> dict[str, Any]:
    return {
        PREFIX + route.path: {
            method: {"tags": [resource], **_operation(route.path, handler, describe)}
            for method in ("get", "post", "patch", "delete")
            if (handler := getattr(route.view, method, None))
        }
        for resource, routes in RESOURCES.items()
        for route in routes
    }


def _operation(path: str, handler: Any, describe: Describe) -> dict[str, Any]:
    operation: Operation = handler.operation
    summary, _, details = inspect.cleandoc(handler.__doc__).partition("\n\n")
    if operation.scope not in (None, "any"):
        details += f"\n\nNeeds the `{operation.scope}` scope."
    responses = {
        str(status): {"description": HTTPStatus(status).phrase, **_content(kind, describe)}
        for status, kind in operation.answers.items()
    }
    problem = Media(
        problems.CONTENT_TYPE,
        "A problem, whose `code`, `reason` and `detail` name the cause.",
        problems.Problem,
    )
    described: dict[str, Any] = {
        "operationId": operation.id,
        "summary": summary,
        "description": details.strip(),
        "security": [{"token": []}, *([] if operation.scope else [{}])],
        "parameters": list(_parameters(path, operation)),
        "responses": {**responses, "default": _content(problem, describe)},
    }
    if body := operation.body:
        required = isinstance(body, Media) or any(field.required for field in msgspec.structs.fields(body))
        described["requestBody"] = {"required": required, **_content(body, describe)}
        if (example := (EXAMPLES | TO_FILL_IN).get(operation.id)) is not None:
            for content in described["requestBody"]["content"].values():
                content["example"] = example
    return described


def _content(kind: Any, describe: Describe) -> dict[str, Any]:
    if isinstance(kind, tuple):
        return {
            "content": {
                name: each for one in kind for name, each in _content(one, describe)["content"].items()
            }
        }
    if isinstance(kind, Media):
        return {
            "description": kind.description,
            "content": {kind.content_type: {"schema": describe(kind.kind)}},
        }
    return {} if kind is None else {"content": {"application/json": {"schema": describe(kind)}}}


def _parameters(path: str, operation: Operation) -> Iterator[dict[str, Any]]:
    for name in re.findall(r"\{(\w+)\}", path):
        choices = {"enum": list(GAMES)} if name == "game" else {"minLength": 1}
        schema = {"type": "string", **choices}
        example = {"example": EXAMPLE_GAMES[operation.id]} if operation.id in EXAMPLE_GAMES else {}
        yield {"name": name, "in": "path", "required": True, "schema": schema, **example}
    if operation.query:
        query = msgspec.json.schema(operation.query)["$defs"][operation.query.__name__]
        for name, schema in query["properties"].items():
            # A parameter is left out rather than null.
            schema = next((each for each in schema.get("anyOf", ()) if each != {"type": "null"}), schema)
            described = {"description": schema.pop("description")} if "description" in schema else {}
            yield {
                "name": name,
                "in": "query",
                "required": name in query["required"],
                "schema": schema,
                **described,
            }
    for name, description in operation.headers.items():
        yield {"name": name, "in": "header", "schema": {"type": "string"}, "description": description}

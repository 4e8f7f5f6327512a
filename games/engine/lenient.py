"""Reading an action that a client has decoded and encoded again, as generated clients do."""

from typing import Any

from msgspec import inspect

from games.engine.errors import Invalid
from games.engine.strict import convert, with_whole_numbers


def convert_move(action: dict[str, Any], holder: Any) -> Any:
    """The action as the type of `holder.action`, even if its nulls were left out or its 3 became 3.0."""
    try:
        return convert({"action": action}, holder).action
    except Invalid:
        kind: Any = inspect.type_info(holder)
        return convert(_with_nulls({"action": with_whole_numbers(action)}, kind), holder).action


def _with_nulls(value: Any, kind: inspect.Type) -> Any:
    match kind:
        case inspect.Metadata():
            return _with_nulls(value, kind.type)
        case inspect.UnionType():
            for member in kind.types:
                value = _with_nulls(value, member)
        case inspect.StructType() if isinstance(value, dict) and value.get(kind.tag_field) == kind.tag:
            value = dict(value)
            for field in kind.fields:
                if field.encode_name in value:
                    value[field.encode_name] = _with_nulls(value[field.encode_name], field.type)
                elif field.required and _is_nullable(field.type):
                    value[field.encode_name] = None
    return value


def _is_nullable(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.Metadata):
        return _is_nullable(kind.type)
    return isinstance(kind, inspect.UnionType) and kind.includes_none

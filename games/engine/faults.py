"""Finding where plain values do not fit a msgspec type, by trying each part of them against its own type."""

import re
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct, UnsetType

from games.engine.errors import Invalid


def fault_in(value: Any, kind: Any, error: msgspec.ValidationError) -> Invalid:
    """The innermost fault of a value that msgspec has refused with this error."""
    members = _members(kind)
    try:
        for key, part, part_kind in _parts(value, members):
            try:
                msgspec.convert(part, part_kind, str_keys=True)
            except msgspec.ValidationError as inner:
                return fault_in(part, part_kind, inner).under(key)
    except Invalid as fault:
        return fault
    if all(get_origin(member) is Literal for member in members) and isinstance(value, str | int):
        choices = [choice for member in members for choice in get_args(member)]
        if type(value) in map(type, choices):
            return _not_among(value, choices)
    return _misfit(_brief(str(error), 300) + ".")


def _misfit(detail: str) -> Invalid:
    """msgspec says which constraint has failed only in words."""
    if found := re.match(r"Expected `(\w+)` of length ([<>])= (\d+)", detail):
        size, of = int(found[3]), "characters" if found[1] == "str" else "entries"
        if found[2] == "<":
            return Invalid(detail, reason="too_long", params={"most": size, "of": of})
        return Invalid(detail, reason="too_short", params={"least": size, "of": of})
    if found := re.fullmatch(r"Expected `\w+` ([<>])= (\S+)\.", detail):
        bound = "most" if found[1] == "<" else "least"
        return Invalid(detail, reason="out_of_range", params={bound: msgspec.json.decode(found[2])})
    if found := re.match(r"Expected `(\w+).*`, got `(\w+)`", detail):
        return Invalid(detail, reason="wrong_type", params={"expected": found[1], "given": found[2]})
    return Invalid(detail, reason="malformed_value")


def _members(kind: Any) -> list[Any]:
    """The types of a union, or the one type, without annotations and without None."""
    if get_origin(kind) is Annotated:
        return _members(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [member for each in get_args(kind) for member in _members(each)]
    return [] if kind in (NoneType, UnsetType) else [kind]


def _parts(value: Any, members: list[Any]) -> Iterator[tuple[str | int, Any, Any]]:
    """The key, the value and the type of each part."""
    structs = [each for each in members if isinstance(cls := _class(each), type) and issubclass(cls, Struct)]
    if structs and isinstance(value, dict):
        yield from _fields(value, _chosen(value, structs))
    for member in members:
        origin, inner = get_origin(member), get_args(member)
        if member in structs or not isinstance(origin, type):
            continue
        if isinstance(value, dict) and issubclass(dict, origin):
            for key, item in value.items():
                _check_key(key, inner[0])
                yield key, item, inner[1]
        elif isinstance(value, list) and not issubclass(dict, origin):
            kinds = inner if origin is tuple and ... not in inner else [inner[0]] * len(value)
            yield from zip(range(len(value)), value, kinds, strict=False)


def _check_key(key: str, kind: Any) -> None:
    try:
        msgspec.convert({key: None}, dict[kind, Any], str_keys=True)
    except msgspec.ValidationError:
        try:
            msgspec.convert(key, kind, strict=False)
        except msgspec.ValidationError as error:
            raise fault_in(key, kind, error).under(key) from None
        raise Invalid("That is not a valid key.", key, reason="malformed_key") from None


def _class(kind: Any) -> Any:
    return get_origin(kind) or kind


def _chosen(value: dict[str, Any], structs: list[Any]) -> Any:
    """The struct whose tag the value has."""
    field = _class(structs[0]).__struct_config__.tag_field
    if field is None or (field not in value and len(structs) == 1):
        return structs[0]
    if field not in value:
        raise Invalid(f"`{field}` is required.", field, reason="field_required", params={"field": field})
    tags = [_class(each).__struct_config__.tag for each in structs]
    if value[field] not in tags:
        raise _not_among(value[field], tags).under(field)
    return structs[tags.index(value[field])]


def _fields(value: dict[str, Any], struct: Any) -> Iterator[tuple[str, Any, Any]]:
    config = _class(struct).__struct_config__
    fields = {field.encode_name: field for field in msgspec.structs.fields(struct)}
    for name, item in value.items():
        if name in fields:
            yield name, item, fields[name].type
        elif config.forbid_unknown_fields and name != config.tag_field:
            raise Invalid(
                f"Unknown field `{_brief(name)}`.",
                name,
                reason="unknown_field",
                params={"field": _brief(name)},
            )
    for name, field in fields.items():
        if field.required and name not in value:
            raise Invalid(f"`{name}` is required.", name, reason="field_required", params={"field": name})


def _not_among(value: Any, choices: list[Any]) -> Invalid:
    return Invalid(
        f"{_brief(repr(value))} is not one of: {', '.join(map(str, dict.fromkeys(choices)))}.",
        reason="not_a_choice",
        params={"choices": list(dict.fromkeys(choices))},
    )


def _brief(text: str, length: int = 80) -> str:
    return text if len(text) <= length else text[:length] + "..."

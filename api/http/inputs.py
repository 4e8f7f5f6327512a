"""The base of checked input types, and reading a query string into one."""

import re
from datetime import UTC, datetime
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.inspect import (
    BoolType,
    DateTimeType,
    FloatType,
    IntType,
    Metadata,
    StructType,
    Type,
    UnionType,
    type_info,
)
from rest_framework.request import Request

from games.engine.errors import Invalid
from games.engine.strict import check_values, convert

_PLAIN: dict[type[Type], tuple[type, str]] = {
    IntType: (int, "a whole number, and no more than 2^53"),
    FloatType: (float, "a number"),
    BoolType: (bool, "true or false"),
}


class Input(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every body and query type: an unknown name is refused."""


def in_utc(value: Any) -> Any:
    """A time as UTC, and anything else as it is."""
    try:
        return value.astimezone(UTC) if isinstance(value, datetime) else value
    except OverflowError:
        raise Invalid("That time is out of range.", reason="time_out_of_range") from None


def read_query(request: Request, kind: Any) -> Any:
    given = {}
    if request.META.get("QUERY_STRING"):
        for name, (text, *more) in request.query_params.lists():
            check_values({name: text})
            if more:
                raise Invalid(
                    f"The query parameter `{name}` is given more than once.",
                    name,
                    reason="repeated_parameter",
                    params={"name": name},
                )
            given[name] = _parameter(name, text, _types(kind).get(name))
    try:
        return convert(given, kind)
    except Invalid as fault:
        raise Invalid(
            f"In the query string: {fault.detail}", *fault.path, reason=fault.reason, params=fault.params
        ) from None


@cache
def _types(kind: Any) -> dict[str, Type]:
    """Each parameter's type, less its description and its being optional."""

    def bare(found: Type) -> Type:
        if isinstance(found, UnionType):
            return bare(found.types[0])
        return bare(found.type) if isinstance(found, Metadata) else found

    described = type_info(kind)
    assert isinstance(described, StructType)
    return {field.name: bare(field.type) for field in described.fields}


def _parameter(name: str, text: str, kind: Type | None) -> Any:
    match kind:
        case IntType() | FloatType() | BoolType():
            plain, wanted = _PLAIN[type(kind)]
            try:
                value: Any = msgspec.convert(text, plain, strict=False)
                check_values(value)
            except (msgspec.ValidationError, Invalid):
                raise Invalid(
                    f"`{name}` must be {wanted}.",
                    name,
                    reason="wrong_parameter_type",
                    params={"name": name, "wanted": wanted},
                ) from None
            return value
        case DateTimeType():
            try:
                # An offset's plus sign arrives as a space unless the client escaped it.
                time = convert(re.sub(r" (?=\d\d:\d\d$)", "+", text), datetime)
                return in_utc(time) if time.tzinfo else time
            except Invalid:
                raise Invalid(
                    f"`{name}` must be a time such as 2030-01-31T12:00:00Z.",
                    name,
                    reason="malformed_time",
                    params={"name": name},
                ) from None
    return text

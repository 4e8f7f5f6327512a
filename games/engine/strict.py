"""Reading JSON from outside: nothing is guessed or coerced, and a fault is named by its path."""

import json
import math
import re
from typing import Any

import msgspec
from msgspec import inspect

from games.engine.errors import Invalid

MAX_DEPTH = 32
MAX_INTEGER = 2**53
GZIP_MAGIC = b"\x1f\x8b"

# The decoder knows no paths, so it leaves this for `check_values` to report.
_REPEATED = object()
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_COMPLAINT = re.compile(r"(?s)(.*?)(?: - at `(key` in `)?\$([^`]*)`)?")
_FIELD = re.compile(r"(?s)Object (contains unknown|missing required) field `(.*)`")
_NOT_A_CHOICE = re.compile(r"(?s)Invalid (?:enum )?value (.*)")
_PATH_PART = re.compile(r"\.([^.\[]+)|\[(\d+)\]|\[\.\.\.\]")


class TooDeep(Invalid):
    def __init__(self) -> None:
        super().__init__(f"The document is nested more than {MAX_DEPTH} deep.")


def decode_text(raw: bytes) -> str:
    """UTF-8 with or without a byte order mark, or UTF-16 with one, as Windows tools save it."""
    if raw.startswith(GZIP_MAGIC):
        raise Invalid("The file is compressed with gzip; unpack it first.")
    encoding = "utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise Invalid("The text is not valid UTF-8; save it in that encoding.", line=line) from None


def parse_json(raw: bytes | str) -> Any:
    """Plain values from JSON, refusing whatever a database or another language would misread."""
    try:
        value = _DECODER.decode(raw if isinstance(raw, str) else decode_text(raw))
    except json.JSONDecodeError as error:
        several = error.msg == "Extra data" and error.doc[error.pos] == "{"
        cause = "a second document begins, and only one is read here" if several else error.msg
        raise Invalid(f"Not valid JSON: {cause} (column {error.colno}).", line=error.lineno) from None
    except RecursionError:
        raise TooDeep from None
    check_values(value)
    return value


def check_values(value: Any, depth: int = 1) -> None:
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise Invalid("A string may not hold a NUL character or a lone surrogate.")
    elif isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise TooDeep
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            check_values(key)
            try:
                check_values(item, depth + 1)
            except TooDeep:
                raise
            except Invalid as fault:
                raise fault.under(key) from None
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise Invalid("A number must be finite: not NaN, Infinity, or too large to hold.")
    elif isinstance(value, int) and abs(value) > MAX_INTEGER:
        raise Invalid("An integer may not exceed 2^53.")
    elif value is _REPEATED:
        raise Invalid("Duplicate key: it appears twice in one object.")


def with_whole_numbers(value: Any) -> Any:
    """Spreadsheets and data frames write 5 as 5.0."""
    if isinstance(value, dict):
        return {key: with_whole_numbers(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(with_whole_numbers, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def convert(value: Any, kind: Any) -> Any:
    """Plain values as the msgspec type `kind`."""
    try:
        return msgspec.convert(value, kind, str_keys=True)
    except msgspec.ValidationError as error:
        detail, path = _complaint(error, value)
    path = _name_entries(value, kind, path)
    if field := _FIELD.fullmatch(detail):
        name = _brief(field[2])
        detail = f"Unknown field `{name}`" if field[1] == "contains unknown" else f"`{name}` is required"
        path.append(field[2])
    elif (wrong := _NOT_A_CHOICE.fullmatch(detail)) and (choices := _choices(inspect.type_info(kind), path)):
        detail = f"{_brief(wrong[1])} is not one of: {', '.join(map(str, dict.fromkeys(choices)))}"
    else:
        detail = _brief(detail, 300)
    raise Invalid(detail + ".", *path)


def _brief(text: str, length: int = 80) -> str:
    return text if len(text) <= length else text[:length] + "..."


def _complaint(error: msgspec.ValidationError, value: Any) -> tuple[str, list[Any]]:
    """What msgspec objects to, and where. It does not name a mapping's keys: those are None."""
    message = str(error)
    # At the root the message ends with the sender's own key, which may look like a path.
    if (field := _FIELD.fullmatch(message)) and isinstance(value, dict) and field[2] in value:
        return message, []
    parts = _COMPLAINT.fullmatch(message)
    assert parts is not None
    path = [name or (int(index) if index else None) for name, index in _PATH_PART.findall(parts[3] or "")]
    return parts[1], [*path, None] if parts[2] else path


def _name_entries(value: Any, kind: Any, path: list[Any]) -> list[Any]:
    """Find each mapping key at fault by converting the document with one entry at a time."""

    def fails_alike(narrowed: Any) -> bool:
        try:
            msgspec.convert(narrowed, kind, str_keys=True)
        except msgspec.ValidationError as error:
            return _complaint(error, narrowed)[1] == path
        return False

    named: list[Any] = []
    inner = value
    for part in path:
        if part is None:
            alone = ((key, _replaced(value, named, {key: entry})) for key, entry in inner.items())
            part, value = next((pair for pair in alone if fails_alike(pair[1])), (None, value))
            if part is None:
                break
        named.append(part)
        inner = inner[part]
    return named


def _choices(kind: inspect.Type, path: list[Any]) -> list[Any]:
    """The literals or tags that the type allows at a path."""
    match kind:
        case inspect.Metadata():
            return _choices(kind.type, path)
        case inspect.UnionType():
            return [choice for member in kind.types for choice in _choices(member, path)]
        case inspect.LiteralType() if not path:
            return list(kind.values)
        case inspect.StructType() if path:
            if path == [kind.tag_field]:
                return [kind.tag]
            field = next((field for field in kind.fields if field.encode_name == path[0]), None)
            return _choices(field.type, path[1:]) if field else []
        case inspect.DictType() if path:
            return _choices(kind.value_type, path[1:]) or _choices(kind.key_type, path[1:])
        case inspect.CollectionType() if path:
            return _choices(kind.item_type, path[1:])
    return []


def _replaced(value: Any, path: list[Any], new: Any) -> Any:
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = _replaced(value[path[0]], path[1:], new)
    return copy


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        members[key] = _REPEATED if key in members else value
    return members


def _integer(digits: str) -> int:
    # Python refuses to read thousands of digits. Twenty are enough for `check_values` to object.
    return int(digits[:20])


def _fraction(digits: str) -> float:
    # Other threads can run only while the decoder is calling Python.
    return float(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, parse_int=_integer, parse_float=_fraction)

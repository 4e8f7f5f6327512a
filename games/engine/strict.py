"""Reading JSON from outside: nothing is guessed or coerced, and a fault is named by its path."""

import json
import math
import re
from typing import Any

import msgspec

from games.engine.errors import Invalid
from games.engine.faults import fault_in

MAX_DEPTH = 32
MAX_INTEGER = 2**53

# The decoder knows no paths, so it leaves this for `check_values` to report.
_REPEATED = object()
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class TooDeep(Invalid):
    def __init__(self) -> None:
        super().__init__(
            f"The document is nested more than {MAX_DEPTH} deep.",
            reason="nested_too_deep",
            params={"most": MAX_DEPTH},
        )


def decode_text(raw: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, as JSON's own decoder tells them apart."""
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise Invalid(
            "The text is not valid UTF-8. Save it in that encoding or, if it is gzip, unpack it.",
            line=line,
            reason="not_utf8",
        ) from None


def parse_json(raw: bytes | str) -> Any:
    """Plain values from JSON, refusing whatever a database or another language would misread."""
    value = decode_json(raw if isinstance(raw, str) else decode_text(raw))
    check_values(value)
    return value


def decode_json(text: str) -> Any:
    """Values that `check_values` has yet to judge."""
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        several = error.msg == "Extra data" and error.doc[error.pos] == "{"
        cause = "a second document begins, and only one is read here" if several else error.msg
        raise Invalid(
            f"Not valid JSON: {cause} (column {error.colno}).",
            line=error.lineno,
            reason="malformed_json",
            params={"column": error.colno},
        ) from None
    except RecursionError:
        raise TooDeep from None


def check_values(value: Any, depth: int = 1) -> None:
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise Invalid(
                "A string may not hold a NUL character or a lone surrogate.", reason="unstorable_character"
            )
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
            raise Invalid(
                "A number must be finite: not NaN, Infinity, or too large to hold.",
                reason="number_not_finite",
            )
    elif isinstance(value, int) and abs(value) > MAX_INTEGER:
        raise Invalid("An integer may not exceed 2^53.", reason="integer_too_large")
    elif value is _REPEATED:
        raise Invalid("Duplicate key: it appears twice in one object.", reason="duplicate_key")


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
        raise fault_in(value, kind, error) from None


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

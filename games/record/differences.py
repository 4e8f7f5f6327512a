"""Finding the first place where a recorded JSON value departs from the right one."""

from typing import Any

import msgspec

from games.engine.errors import Invalid

_ABSENT = object()


def require_equal(recorded: Any, right: Any) -> None:
    """Raise `Invalid` at the first difference. Either side may be anything that msgspec encodes."""
    left, other = (msgspec.json.encode(value, order="sorted") for value in (recorded, right))
    if left != other:
        _compare(msgspec.json.decode(left), msgspec.json.decode(other), ())


def _compare(recorded: Any, right: Any, path: tuple[str | int, ...]) -> None:
    if isinstance(recorded, dict) and isinstance(right, dict):
        # Two facts of different types differ in everything, and the type is the cause.
        for key in sorted({*right, *recorded}, key=lambda key: (key != "type", key)):
            _compare(recorded.get(key, _ABSENT), right.get(key, _ABSENT), (*path, key))
    elif isinstance(recorded, list) and isinstance(right, list):
        for index in range(max(len(recorded), len(right))):
            pair = (side[index] if index < len(side) else _ABSENT for side in (recorded, right))
            _compare(next(pair), next(pair), (*path, index))
    elif recorded != right or isinstance(recorded, bool) != isinstance(right, bool):
        raise Invalid(
            f"The record has {_spell(recorded)} where there should be {_spell(right)}.",
            *path,
            reason="record_differs",
        )


def _spell(value: Any) -> str:
    return "nothing" if value is _ABSENT else msgspec.json.encode(value).decode()[:200]

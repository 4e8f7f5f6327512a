"""What decides how a msgspec type is stored, without its name or its documentation."""

from typing import Any

from msgspec import Struct, inspect

# These tell nothing of the bytes, or differ from one process to the next.
_IGNORED = {"cls", "name", "default", "default_factory"}


def shape_of(kind: Any) -> Any:
    """Plain values that differ between two types if either could misread what the other wrote."""
    seen: list[int] = []

    def shape(part: Any) -> Any:
        if isinstance(part, inspect.Metadata):
            return shape(part.type)
        if isinstance(part, inspect.EnumType):
            return [member.value for member in part.cls]
        if isinstance(part, tuple):
            return [shape(each) for each in part]
        if not isinstance(part, Struct):
            return part
        # A type may hold itself.
        if hasattr(part, "fields"):
            if id(part) in seen:
                return seen.index(id(part))
            seen.append(id(part))
        fields = [name for name in part.__struct_fields__ if name not in _IGNORED]
        return [type(part).__name__, *(shape(getattr(part, name)) for name in fields)]

    return shape(inspect.type_info(kind))

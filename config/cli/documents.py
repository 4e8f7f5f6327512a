"""Reading the JSON documents in a user's file."""

import gzip
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

from games.engine.errors import Invalid
from games.engine.strict import decode_text, parse_json


def read_documents(name: str) -> Iterator[tuple[str, Any]]:
    """Each JSON document in a file, with where it is: one in any layout, or one on each line.

    `-` is standard input, and a name that ends in `.gz` is unpacked.
    """
    opener = gzip.open if name.endswith(".gz") else open
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else opener(Path(name), "rb") as file:
            first = file.readline()
            if _is_whole(first):
                yield from _each_line(name, chain([first], file))
                return
            text = decode_text(first + file.read())
    except (OSError, EOFError, zlib.error) as error:
        raise Invalid(f"Cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    lines = text.strip().split("\n")
    if _is_whole(lines[0].encode()):
        yield from _each_line(name, map(str.encode, lines))
    else:
        yield name, parse_json(text)


def _is_whole(line: bytes) -> bool:
    try:
        parse_json(line)
    except Invalid:
        return False
    return True


def _each_line(name: str, lines: Iterator[bytes]) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield name if number == 1 else f"{name}, line {number}", parse_json(line)
            except Invalid as fault:
                raise Invalid(fault.detail, *fault.path, line=number) from None

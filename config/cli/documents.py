"""Reading the JSON documents in a user's file."""

import codecs
import gzip
import json
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from games.engine.errors import Invalid
from games.engine.strict import decode_text, parse_json

UNPROVEN = "Its names are unproven. `tatami verify --server URL` checks an export's."

# Files that were joined keep their byte order marks.
_BETWEEN = re.compile("[ \t\r\n\ufeff]*")


def read_documents(name: str) -> Iterator[tuple[str, Any]]:
    """Each JSON document in a file, with where it is. They may be in any layout, or in an array.

    `-` is standard input. What is gzipped is unpacked, whatever its name.
    """
    try:
        with ExitStack() as files:
            file: Any = sys.stdin.buffer if name == "-" else files.enter_context(Path(name).open("rb"))
            # A pipe may have only one byte to show, and no JSON begins with this one.
            if file.peek(1)[:1] == b"\x1f\x8b"[:1]:
                file = files.enter_context(gzip.open(file))
            for index, (line, document) in enumerate(_documents(file)):
                where = f"{name}, line {line}" if index else name
                if isinstance(document, list) and document:
                    yield from ((f"{where}, item {n}", item) for n, item in enumerate(document, 1))
                else:
                    yield where, document
    except (OSError, EOFError, zlib.error) as error:
        raise Invalid(f"Cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def _documents(file: Any) -> Iterator[tuple[int, Any]]:
    """Each with the line on which it begins. While there is one on each line, only that line is held."""
    found = False
    for number, line in enumerate(file, 1):
        if line.isspace():
            continue
        found = True
        try:
            if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise Invalid("UTF-16 cannot be cut into lines before it is decoded.")
            document = parse_json(line)
        except Invalid:
            yield from _in_any_layout(line + file.read(), number)
            return
        yield number, document
    if not found:
        raise Invalid("There is no JSON in it: it is empty.")


def _in_any_layout(raw: bytes, line: int) -> Iterator[tuple[int, Any]]:
    try:
        text, start = decode_text(raw), 0
        while (first := _next_start(text, start)) < len(text) or not start:
            line += text.count("\n", start, first)
            start = _end(text, first)
            yield line, parse_json(text[first:start])
            line += text.count("\n", first, start)
    except Invalid as fault:
        raise Invalid(fault.detail, *fault.path, line=line + (fault.line or 1) - 1) from None


def _next_start(text: str, index: int) -> int:
    between = _BETWEEN.match(text, index)
    return between.end() if between else index


def _end(text: str, start: int) -> int:
    """Where the document that begins here ends. What is not JSON takes the rest, and is refused."""
    try:
        return json.JSONDecoder().raw_decode(text, start)[1]
    except (RecursionError, ValueError):
        return len(text)

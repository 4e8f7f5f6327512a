"""Play games forward for a bot in any language, by JSON-RPC on standard input and output."""

import argparse
import codecs
import gc
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import BinaryIO

import msgspec

MAX_LINE = 16 * 2**20


def main(argv: list[str]) -> int:
    argparse.ArgumentParser(
        prog="tatami engine",
        description=__doc__,
        epilog="Send one JSON-RPC 2.0 request or batch a line. docs/bot-tools.md lists the methods.",
    ).parse_args(argv)
    responses = sys.stdout.buffer
    # What an installed game prints, even as it is imported, must not be taken for a response.
    with redirect_stdout(sys.stderr):
        from games.simulation_rpc import Code, Positions, answer, error

        gc.freeze()
        held = Positions()
        too_long = error(None, Code.INVALID_REQUEST, f"A line may have up to {MAX_LINE:,} bytes.")
        for line in _lines(sys.stdin.buffer):
            if response := too_long if line is None else answer(line, held):
                responses.write(msgspec.json.encode(response) + b"\n")
                responses.flush()
    return 0


def _lines(source: BinaryIO) -> Iterator[bytes | None]:
    """Each line that is not blank, or None in place of one that is too long."""
    while line := source.readline(MAX_LINE + 1):
        if len(line.removesuffix(b"\n")) > MAX_LINE:
            yield None
            while line and not line.endswith(b"\n"):
                line = source.readline(MAX_LINE)
        elif line := line.removeprefix(codecs.BOM_UTF8).strip():
            yield line

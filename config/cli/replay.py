"""Print a match as readable text, from an export or from a server."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from typing import Any

from config.cli import remote
from config.cli.documents import UNPROVEN, read_documents
from config.terminal import printable
from games.engine.errors import Invalid
from games.record.verify import verify
from games.record.views import Lens, Reader
from games.refusal import Refusal


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tatami replay", description=__doc__, epilog="For a URL, TATAMI_TOKEN is sent if it is set."
    )
    parser.add_argument("source", metavar="FILE|URL", help="an export (- for stdin), or a match's address")
    parser.add_argument(
        "--seat",
        type=_viewpoint,
        help="tell only what this seat, or a `spectator`, knew (default: `all`, once the match has ended)",
    )
    options = parser.parse_args(argv)
    source = _from_server if remote.is_url(options.source) else _from_file
    try:
        for version, text in source(options.source, options.seat):
            print(f"{version:>4}  {printable(text)}")
    except (Invalid, Refusal) as fault:
        print(printable(f"{options.source}: {fault}"), file=sys.stderr)
        return 1
    except BrokenPipeError:
        # `| head` is no error, and Python must not find the pipe when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _viewpoint(text: str) -> int | str:
    if text in ("all", "spectator"):
        return text
    if re.fullmatch("[0-9]{1,2}", text):
        return int(text)
    raise argparse.ArgumentTypeError("give a seat's number, `spectator` or `all`")


def _from_file(name: str, seat: Any) -> Iterator[tuple[int, str]]:
    for _, document in read_documents(name):
        ruleset, [(match, events, people), *_], _ = verify(document)
        if people:
            print(UNPROVEN, file=sys.stderr)
        lens = Lens(match, ruleset, people, Reader(asked="all" if seat is None else seat))
        yield from ((event.version, lens.event(event).text) for event in events)


def _from_server(url: str, seat: Any) -> Iterator[tuple[int, str]]:
    with remote.connected(url) as (client, match):
        shown = remote.get(client, match, {})
        if shown["origin"] == "import":
            print(UNPROVEN, file=sys.stderr)
        if seat is None and shown["ended_at"]:
            seat = "all"
        query = {"limit": 200, "after": 0} | ({} if seat is None else {"seat": seat})
        while events := remote.get(client, f"{match}/events", query)["results"]:
            yield from ((event["version"], event["text"]) for event in events)
            query["after"] = events[-1]["version"]

"""Print a match as readable text, from an export or from a server."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from config.cli.documents import read_documents
from config.terminal import printable
from games.engine.errors import Invalid
from games.record.verify import verify
from games.record.views import Lens, Reader
from games.refusal import Refusal

_MATCH_URL = re.compile(r"(?P<server>https?://.+?)/(?:api/v1|#)/matches/(?P<id>\w+)(?:[/?].*)?")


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
    source = _from_server if re.match("https?://", options.source) else _from_file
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
        ruleset, [(match, events, people), *_] = verify(document)
        lens = Lens(match, ruleset, people, Reader(asked="all" if seat is None else seat))
        yield from ((event.version, lens.event(event).text) for event in events)


@contextmanager
def _connected(url: str) -> Iterator[tuple[httpx.Client, str]]:
    """A client for the server of a match's address, and the match's URL in the API."""
    found = _MATCH_URL.fullmatch(url)
    if found is None:
        raise Invalid("A match's address ends in /api/v1/matches/ID or /#/matches/ID.")
    token = os.environ.get("TATAMI_TOKEN")
    with httpx.Client(headers={"Authorization": f"Bearer {token}"} if token else {}, timeout=30) as client:
        yield client, f"{found['server']}/api/v1/matches/{found['id']}"


def fetch_export(url: str) -> Any:
    invite = httpx.QueryParams(url.partition("?")[2]).get("invite")
    with _connected(url) as (client, match):
        return _get(client, f"{match}/export", {"invite": invite} if invite else {})


def _from_server(url: str, seat: Any) -> Iterator[tuple[int, str]]:
    with _connected(url) as (client, match):
        if seat is None and _get(client, match, {})["ended_at"]:
            seat = "all"
        query = {"limit": 200, "after": 0} | ({} if seat is None else {"seat": seat})
        while events := _get(client, f"{match}/events", query)["results"]:
            yield from ((event["version"], event["text"]) for event in events)
            query["after"] = events[-1]["version"]


def _get(client: httpx.Client, url: str, query: dict[str, Any]) -> Any:
    try:
        response = client.get(url, params=query)
        body = response.json()
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Invalid(f"The server cannot be reached: {error}") from None
    except ValueError:
        raise Invalid(f"The answer, with status {response.status_code}, is not a Tatami server's.") from None
    if response.is_error:
        raise Invalid(body.get("detail", f"The server answered {response.status_code}."))
    return body

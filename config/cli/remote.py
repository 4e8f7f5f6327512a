"""Reading matches from a server, by the addresses that the API or the web client has for them."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx
import msgspec

from games.engine.errors import Invalid

_MATCH_URL = re.compile(r"(?P<server>https?://.+?)/(?:api/v1|#)/matches/(?P<id>\w+)(?:[/?].*)?")
_TRIES, _LONGEST_WAIT = 5, 60


def is_url(source: str) -> bool:
    return source.startswith(("http://", "https://"))


@contextmanager
def connected(url: str) -> Iterator[tuple[httpx.Client, str]]:
    """A client for the server of a match's address, and the match's URL in the API."""
    found = _MATCH_URL.fullmatch(url)
    if found is None:
        raise Invalid("A match's address ends in /api/v1/matches/ID or /#/matches/ID.")
    with _client() as client:
        yield client, f"{found['server']}/api/v1/matches/{found['id']}"


def _client() -> httpx.Client:
    token = os.environ.get("TATAMI_TOKEN", "").strip()
    return httpx.Client(headers={"Authorization": f"Bearer {token}"} if token else {}, timeout=30)


def fetch_export(url: str) -> Any:
    invite = httpx.QueryParams(url.partition("?")[2]).get("invite")
    with connected(url) as (client, match):
        return get(client, f"{match}/export", {"invite": invite} if invite else {})


def exports_at(url: str) -> Iterator[tuple[str, Any]]:
    """One match's export, or a server's of every ended match that is listed, each with where it is."""
    if _MATCH_URL.fullmatch(url):
        yield url, fetch_export(url)
        return
    matches = re.split("[#?]|/api/v1", url.strip())[0].rstrip("/") + "/api/v1/matches"
    with _client() as client:
        for status in ("finished", "aborted"):
            query = {"status": status, "limit": "200"}
            while query:
                page = get(client, matches, query)
                if not {"results", "next"} <= page.keys():
                    raise Invalid("That is not the address of a Tatami server.")
                for each in page["results"]:
                    yield f"{matches}/{each['id']}", get(client, f"{matches}/{each['id']}/export", {})
                # Only the query is taken from `next`, so that the token goes to no other address.
                query = dict(httpx.URL(page["next"] or "").params)


def get(client: httpx.Client, url: str, query: dict[str, Any]) -> Any:
    try:
        for _ in range(_TRIES):
            response = client.get(url, params=query)
            seconds = response.headers.get("Retry-After", "")
            if not (response.is_error and seconds.isdecimal() and int(seconds) <= _LONGEST_WAIT):
                break
            time.sleep(int(seconds))
        body = msgspec.json.decode(response.content, type=dict)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Invalid(f"The server cannot be reached: {error}") from None
    except msgspec.DecodeError:
        raise Invalid(f"The answer, with status {response.status_code}, is not a Tatami server's.") from None
    if response.is_error:
        raise Invalid(body.get("detail", f"The server answered {response.status_code}."))
    return body

"""Reading a match from a server, by the address that the API or the web client has for it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from games.engine.errors import Invalid

_MATCH_URL = re.compile(r"(?P<server>https?://.+?)/(?:api/v1|#)/matches/(?P<id>\w+)(?:[/?].*)?")


def is_url(source: str) -> bool:
    return source.startswith(("http://", "https://"))


@contextmanager
def connected(url: str) -> Iterator[tuple[httpx.Client, str]]:
    """A client for the server of a match's address, and the match's URL in the API."""
    found = _MATCH_URL.fullmatch(url)
    if found is None:
        raise Invalid("A match's address ends in /api/v1/matches/ID or /#/matches/ID.")
    token = os.environ.get("TATAMI_TOKEN")
    with httpx.Client(headers={"Authorization": f"Bearer {token}"} if token else {}, timeout=30) as client:
        yield client, f"{found['server']}/api/v1/matches/{found['id']}"


def fetch_export(url: str) -> Any:
    invite = httpx.QueryParams(url.partition("?")[2]).get("invite")
    with connected(url) as (client, match):
        return get(client, f"{match}/export", {"invite": invite} if invite else {})


def get(client: httpx.Client, url: str, query: dict[str, Any]) -> Any:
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

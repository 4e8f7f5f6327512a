"""From addresses as people paste them to the URLs that are asked for."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import httpx

PREFIX = "/api/v1"
_OUTSIDE_THE_PREFIX = ("/openapi", "/llms.txt", "/healthz", "/readyz", "/metrics")


def server_of(url: str) -> httpx.URL:
    """The server's root, from that or from the address of its API, its reference or any of its pages."""
    url = url.strip()
    if not url.lower().startswith(("http://", "https://")):
        raise ValueError(f"The server's URL must start with http:// or https://, not {url!r}.")
    return httpx.URL(re.sub(rf"(/+docs|/+{PREFIX[1:]})?/*([?#].*)?$", "", url, count=1))


def url_of(server: httpx.URL, path: str, query: Mapping[str, Any]) -> httpx.URL:
    """`path` may hold a query, or be a whole URL such as a page's `next`.

    Such a URL's host is ignored: behind a proxy it may be one that the token should not go to.
    """
    given = httpx.URL(path)
    route = "/" + given.raw_path.decode().partition("?")[0].lstrip("/")
    if PREFIX + "/" in route and (given.is_absolute_url or route.startswith(PREFIX)):
        route = route.partition(PREFIX)[2]
    if not route.startswith(_OUTSIDE_THE_PREFIX):
        route = PREFIX + route
    params = given.params.merge({name: value for name, value in query.items() if value is not None})
    return httpx.URL(str(server).rstrip("/") + route, params=params)


def path_of(*segments: str) -> str:
    return "".join("/" + quote(segment, safe="") for segment in segments)


def id_and_invite(link: str) -> tuple[str, str | None]:
    """From an id, or from the web client's link to a match or a tournament."""
    path, _, query = link.strip().rpartition("#")[2].partition("?")
    return path.rstrip("/").rpartition("/")[2], httpx.QueryParams(query).get("invite")

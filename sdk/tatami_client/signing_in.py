"""Getting a token by OAuth's device flow (RFC 8628), and keeping it for the next run."""

import hashlib
import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import httpx

from tatami_client.addresses import server_of
from tatami_client.client import Client
from tatami_client.errors import TatamiError, error_from
from tatami_client.shapes import Json

_GRANT_TYPE = "urn:ietf:params:oauth:grant-type:device_code"
_ENDINGS = {
    "access_denied": "The request was refused in the browser.",
    "expired_token": "Nobody answered in the browser in time.",
}


def _print_link(link: str, code: str) -> None:
    print(f"Open {link} and check that it shows the code {code}.", file=sys.stderr, flush=True)


def sign_in(
    name: str,
    url: str | None = None,
    *,
    scope: str = "play",
    afresh: bool = False,
    show: Callable[[str, str], object] = _print_link,
) -> Client:
    """A client for whichever account a player allows in the browser. Later calls reuse its token.

    Args:
        name: What the program calls itself. Each name has a token of its own.
        url: The server; by default TATAMI_URL, else the local one.
        scope: `identity`, `read` or `play`.
        afresh: Ask even if a token is kept, as when changing accounts.
        show: Told the link to open, and the code that the page will show.
    """
    if not afresh and (token := kept_token(name, url, scope)):
        return Client(url, token)
    with Client(url, "") as nobody:
        token = _ask(server_of(nobody.url), name, scope, show)
        file = _file(nobody.url, name, scope)
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A temporary file is readable by its owner alone.
    with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as new:
        new.write(token)
    Path(new.name).replace(file)
    return Client(url, token)


def kept_token(name: str, url: str | None = None, scope: str = "play") -> str | None:
    """The one that `sign_in` last got, unless it has been revoked or has expired."""
    with Client(url, "") as nobody:
        file = _file(nobody.url, name, scope)
    if not file.exists():
        return None
    with Client(url, file.read_text(), patience=0) as client:
        try:
            client.me()
        except TatamiError as error:
            # A server that is down says nothing of the token.
            if error.code == "unauthenticated":
                return None
        return client.token


def _file(url: str, name: str, scope: str) -> Path:
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    key = hashlib.sha256(f"{server_of(url)}\n{name}\n{scope}".encode()).hexdigest()
    return folder / "tatami" / f"{key[:24]}.token"


def _ask(server: httpx.URL, name: str, scope: str, show: Callable[[str, str], object]) -> str:
    with httpx.Client(base_url=server, timeout=15) as http:
        try:
            device = _answer(http.post("/oauth/device", data={"client_id": name, "scope": scope}))
        except httpx.TransportError as failure:
            raise TatamiError("unreachable", f"No answer from {server.host} ({failure}).") from failure
        show(device["verification_uri_complete"], device["user_code"])
        form = {"client_id": name, "grant_type": _GRANT_TYPE, "device_code": device["device_code"]}
        interval, end = device["interval"], time.monotonic() + device["expires_in"]
        while time.monotonic() < end:
            time.sleep(interval)
            try:
                with suppress(httpx.TransportError):
                    return str(_answer(http.post("/oauth/token", data=form))["access_token"])
            except TatamiError as error:
                if error.code in ("slow_down", "rate_limited"):
                    interval += 5
                elif error.code != "authorization_pending" and (error.status or 0) < 500:
                    raise
    raise TatamiError("expired_token", _ENDINGS["expired_token"])


def _answer(response: httpx.Response) -> Json:
    """OAuth's own `error` becomes the `code` of a `TatamiError`."""
    with suppress(ValueError, KeyError, TypeError):
        body: Json = response.json()
        if response.is_success:
            return body
        detail = _ENDINGS.get(body["error"]) or body.get("error_description", "The request is not valid.")
        raise TatamiError(body["error"], detail, response.status_code)
    raise error_from(response)

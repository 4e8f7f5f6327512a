"""What all of a client's methods stand on: one connection, and ways to call any route over it."""

import os
import uuid
from collections.abc import Iterator
from typing import Any, Self, cast

import httpx

from tatami_client.connection import Connection
from tatami_client.shapes import Json

LOCAL_URL = "http://127.0.0.1:8000"


class BaseClient:
    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        patience: float | None = 30,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self.url = url or os.environ.get("TATAMI_URL") or LOCAL_URL
        self.token = os.environ.get("TATAMI_TOKEN") if token is None else token
        self._connection = Connection(self.url, self.token, patience, transport)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End the client's streams and retries."""
        self._connection.close()

    def request(self, method: str, path: str, body: Any = None, **query: Any) -> Any:
        """Call any route. Only a GET is taken to be safe to repeat.

        A body of bytes or text is sent as it is. An answer in JSON comes as its value, one in text as
        a string, and a stream or a file of lines as an iterator.
        """
        return self._connection.request(method, path, body, query=query, repeatable=method.upper() == "GET")

    def items(self, path: str, **query: Any) -> Iterator[Json]:
        """Every item of a list, fetching its pages as they are needed; or every line of `/exports`."""
        page = self.request("GET", path, **query)
        if not isinstance(page, dict):
            yield from page or ()
            return
        yield from page["results"]
        while page["next"]:
            page = self.request("GET", page["next"])
            yield from page["results"]

    def _read(self, path: str, **query: Any) -> Json:
        return cast(Json, self.request("GET", path, **query))

    def _send(self, path: str, body: Any = None, *, method: str = "POST", **query: Any) -> Any:
        """A command that changes nothing more when it is repeated."""
        return self._connection.request(method, path, body, query=query, repeatable=True)

    def _create(self, path: str, body: Any) -> Any:
        """One new thing, however often the request has to be sent."""
        key = {"Idempotency-Key": uuid.uuid4().hex}
        return self._connection.request("POST", path, body, headers=key, repeatable=True)


def given(**fields: Any) -> Json:
    """A body without the fields that are None."""
    return {name: value for name, value in fields.items() if value is not None}

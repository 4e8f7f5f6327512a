"""Reading a request's body: no more than its route takes, and by one deadline."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from api.http.deferred import Receive
from api.http.formats import FILE_LIMIT
from api.http.lanes import overloaded, too_many
from games.refusal import Refusal

BODY_SECONDS = 30
_DISCARD_SECONDS = 5
FILES_OF_AN_ADDRESS = 4 * FILE_LIMIT
FILES_IN_ALL = 32 * FILE_LIMIT


async def read(receive: Receive, limit: int) -> bytes:
    """The body, or enough of it to show that it is too large."""
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while len(body) <= limit:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ConnectionError
                body += message.get("body", b"")
                if not message.get("more_body"):
                    break
    except TimeoutError:
        raise Refusal(
            "invalid_request",
            f"The body did not arrive within {BODY_SECONDS} s.",
            reason="body_too_slow",
            params={"seconds": BODY_SECONDS},
        ) from None
    return bytes(body)


async def discard(receive: Receive) -> None:
    """Many clients read no answer until they have sent their all, and lose it if the connection closes."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_DISCARD_SECONDS):
            while (await receive()).get("more_body"):
                pass


class FileRoom:
    """Bounds the memory of the files that are being received or wait for a thread."""

    def __init__(self) -> None:
        self._held: Counter[str] = Counter()

    @contextmanager
    def held(self, address: str, size: int) -> Iterator[None]:
        if self._held[address] + size > FILES_OF_AN_ADDRESS:
            raise too_many()
        if self._held.total() + size > FILES_IN_ALL:
            raise overloaded()
        self._held[address] += size
        try:
            yield
        finally:
            self._held -= Counter({address: size})

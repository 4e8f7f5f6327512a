"""An HTTP client that takes as little of the shared cores as it can."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle
from typing import Any

import msgspec

_addresses = cycle(range(100, 2**16))


class Wire:
    """One keep-alive connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, headers: str) -> None:
        self._reader = reader
        self._writer = writer
        self._headers = headers

    async def send(self, method: str, path: str, body: bytes = b"") -> bytes:
        head, answer = await self.exchange(method, path, body)
        if head[9:10] != b"2":
            raise RuntimeError(f"{method} {path}: {answer.decode()}")
        return answer

    async def exchange(self, method: str, path: str, body: bytes = b"") -> tuple[bytes, bytes]:
        """The head and the body of an answer, whatever its status."""
        head = await self._ask(method, path, body)
        if (start := head.find(b"content-length: ")) < 0:
            return head, b"".join([chunk async for chunk in self._chunks()])
        return head, await self._reader.readexactly(int(head[start + 16 : head.index(b"\r", start)]))

    async def status(self, method: str, path: str, body: bytes = b"") -> int:
        head, _ = await self.exchange(method, path, body)
        return int(head[9:12])

    async def get(self, path: str) -> Any:
        return msgspec.json.decode(await self.send("GET", path))

    async def post(self, path: str, body: Any) -> Any:
        return msgspec.json.decode(await self.send("POST", path, msgspec.json.encode(body)))

    async def act(self, match: Any, action: Any = None) -> Any:
        move = {"version": match["version"], "action": action or match["legal_actions"][0]}
        return await self.post(f"/matches/{match['id']}/actions", move)

    async def chunks(self, path: str) -> AsyncIterator[bytes]:
        head = await self._ask("GET", path, b"")
        if head[9:12] != b"200":
            raise RuntimeError(f"GET {path}: {head.decode()}")
        async for chunk in self._chunks():
            yield chunk

    async def _chunks(self) -> AsyncIterator[bytes]:
        while size := int(await self._reader.readline(), 16):
            yield (await self._reader.readexactly(size + 2))[:-2]
        await self._reader.readline()

    async def _ask(self, method: str, path: str, body: bytes) -> bytes:
        request = f"{method} /api/v1{path} HTTP/1.1\r\n{self._headers}Content-Length: {len(body)}\r\n\r\n"
        self._writer.write(request.encode() + body)
        return await self._reader.readuntil(b"\r\n\r\n")


@asynccontextmanager
async def connect(
    port: int, token: str = "", address: int | None = None, coding: str = ""
) -> AsyncIterator[Wire]:
    """Connections with the same `address` count as coming from one. By default each has its own."""
    headers = {
        "Host": "tatami",
        "X-Forwarded-For": f"2001:db8:{next(_addresses) if address is None else address:x}::1",
        "Authorization": token and f"Bearer {token}",
        "Accept-Encoding": coding,
    }
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        yield Wire(
            reader, writer, "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value)
        )
    finally:
        writer.close()


async def guest(port: int) -> str:
    async with connect(port) as wire:
        return str((await wire.post("/accounts", {}))["token"])

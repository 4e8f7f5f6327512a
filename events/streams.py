"""A stream of typed events that one writer at a time appends to."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import msgspec

from events import store
from events.sql import hold_lock

Body = TypeVar("Body")
Upcast: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]


class EventType(NamedTuple):
    """To change the shape of `body`, add an upcast that turns the former shape into the new one."""

    name: str
    body: type[Any]
    upcasts: Sequence[Upcast] = ()

    @property
    def schema(self) -> int:
        return len(self.upcasts) + 1

    def decode(self, schema: int, text: str) -> Any:
        if schema > self.schema:
            raise ValueError(f"A `{self.name}` event of schema {schema} needs a later release.")
        if schema == self.schema:
            return msgspec.json.decode(text, type=self.body)
        data = msgspec.json.decode(text)
        for upcast in self.upcasts[schema - 1 :]:
            data = upcast(data)
        return msgspec.convert(data, self.body)


class Entry(NamedTuple, Generic[Body]):
    version: int
    at: datetime
    body: Body


class Stream(Generic[Body]):
    def __init__(self, name: str, *types: EventType) -> None:
        self.name = name
        self._by_name = {kind.name: kind for kind in types}
        self._by_body = {kind.body: kind for kind in types}

    def lock(self) -> None:
        """Be the only one to append until this transaction ends."""
        hold_lock(self.name)

    def append(self, at: datetime, body: Body) -> Entry[Body]:
        """Call this in a transaction that holds the lock."""
        kind, version = self._by_body[type(body)], self.last_version() + 1
        text = msgspec.json.encode(body).decode()
        store.append(self.name, [store.Stored(version, kind.name, kind.schema, at, text)])
        return Entry(version, at, body)

    def read(self, after: int = 0, until: int = store.LAST_VERSION) -> list[Entry[Body]]:
        return [self.decode(row) for row in store.read(self.name, after, until)]

    def scan(self) -> Iterator[Entry[Body]]:
        """The whole stream in constant memory."""
        return map(self.decode, store.scan(self.name))

    def last_version(self) -> int:
        return store.last_version(self.name)

    def last(self) -> Entry[Body] | None:
        return next(reversed(self.read(self.last_version() - 1)), None)

    def decode(self, row: store.Stored) -> Entry[Body]:
        return Entry(row.version, row.at, self._by_name[row.type].decode(row.schema, row.body))

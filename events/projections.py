"""A projection says which rows a stream gives. One routine writes, checks and rebuilds them all."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from django.db import transaction
from django.db.models import Model

from events import followers, store
from events.order import Recorded
from events.sql import as_json, hold_lock, query

Folded = TypeVar("Folded")
Values: TypeAlias = dict[str, Any]

PROJECTIONS: dict[str, "Projection[Any]"] = {}
_ROWS_AT_ONCE = 1000


@dataclass(frozen=True, eq=False)
class Source(Generic[Folded]):
    """The streams whose names are a prefix and an id."""

    prefix: str
    noun: str
    """What a report calls one, such as `Match`."""
    fold: Callable[[str], Folded]
    """If it raises `Unreadable`, the stream's rows are left alone."""
    lock: Callable[[str], object] | None = None
    """Keeps writers from the stream of this id until the commit. By default it is `Stream.lock`."""
    ids: Callable[[], Iterable[str]] | None = None
    """For what has no streams, and is folded from the rows of projections that were made before it."""


@dataclass(frozen=True, eq=False)
class Table:
    """It is read and written in plain SQL, which takes a fraction of the ORM's time."""

    model: type[Model]
    key: str | None
    """The column that holds the stream's id. None if there is only one stream."""
    unprojected: Collection[str] = ()
    """Columns that do not follow from the events."""
    excused: Callable[[Values, Values], Collection[str]] = lambda stored, right: ()
    """Of a stored row that differs from the right one, the columns in which that is no fault."""

    @property
    def name(self) -> str:
        return self.model._meta.db_table

    @cached_property
    def identity(self) -> list[str]:
        return [each.attname for each in self.model._meta.pk_fields]

    @cached_property
    def columns(self) -> list[str]:
        return [
            each.attname for each in self.model._meta.concrete_fields if each.name not in self.unprojected
        ]

    def values(self, row: Model) -> Values:
        return {name: getattr(row, name) for name in self.columns}

    def read(self, stream_id: str) -> list[Values]:
        key = f'"{self.key}"' if self.key else "''"
        rows = query(f"SELECT {_listed(self.columns)} FROM {self.name} WHERE {key} = %s", (stream_id,))
        return [dict(zip(self.columns, row, strict=True)) for row in rows]

    def upsert(self, rows: Sequence[Values]) -> None:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            query(self._upsert, (as_json(rows[start : start + _ROWS_AT_ONCE]),))

    @cached_property
    def _upsert(self) -> str:
        changes = ", ".join(f'"{name}" = excluded."{name}"' for name in self.columns)
        return (
            f"INSERT INTO {self.name} ({_listed(self.columns)}) SELECT {_listed(self.columns)}"
            f" FROM json_populate_recordset(NULL::{self.name}, %s::json)"
            f" ON CONFLICT ({_listed(self.identity)}) DO UPDATE SET {changes}"
        )


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


@dataclass(frozen=True, eq=False)
class Projection(Generic[Folded]):
    """Making one registers it."""

    name: str
    source: Source[Folded]
    tables: Sequence[Table]
    rows: Callable[[Folded], Iterable[Model]]
    _: KW_ONLY
    after: Collection[str] = ()
    """The types of event after which a follower of its name writes the rows. Else whoever appends does."""
    then: Callable[[str], None] = lambda stream_id: None
    """What that follower does next, in the same transaction."""
    follower: followers.Follower | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        PROJECTIONS[self.name] = self
        if self.after:
            follower = followers.Follower(self.name, self.source.prefix, self.after, self._follow)
            object.__setattr__(self, "follower", follower)

    def compare(self, stream_id: str, folded: Folded | None) -> list["_Difference"]:
        """How each table differs from what the stream gives. `folded` is None for a stream with no events."""
        right: defaultdict[type[Model], list[Model]] = defaultdict(list)
        for row in () if folded is None else self.rows(folded):
            right[type(row)].append(row)
        return [found for table in self.tables if (found := _compare(table, stream_id, right[table.model]))]

    def write(self, stream_id: str, folded: Folded) -> None:
        for difference in self.compare(stream_id, folded):
            difference.mend()

    def _follow(self, event: Recorded) -> None:
        stream_id = event.stream.removeprefix(self.source.prefix)
        self.write(stream_id, self.source.fold(stream_id))
        self.then(stream_id)


def rebuild(
    *,
    check: bool,
    progress: Callable[[Source[Any], int], None] = lambda source, events: None,
    skipped: Callable[[str], None] = lambda sentence: None,
) -> Iterator[str]:
    """Yields each difference from the events and, unless `check`, mends it. Writers can go on meanwhile."""
    followers.finish_backlog()
    by_source: defaultdict[Source[Any], list[Projection[Any]]] = defaultdict(list)
    for projection in PROJECTIONS.values():
        by_source[projection.source].append(projection)
    for source, projections in by_source.items():
        for stream_id in source.ids() if source.ids else _ids(source, projections):
            what = f"{source.noun} {stream_id}".rstrip()
            try:
                events, faults = _rebuild_stream(source, projections, stream_id, check)
            except followers.Unreadable as cause:
                skipped(f"{what} is left as it is: {cause}")
                continue
            if faults:
                yield f"{what}: {'; '.join(faults)}."
            if events:
                progress(source, events)
    for follower in followers.FOLLOWERS.values():
        yield from followers.refollow(follower, check=check)


def _ids(source: Source[Any], projections: Sequence[Projection[Any]]) -> Iterator[str]:
    """Of the streams, and then of rows that have no stream."""
    yield from (stream.removeprefix(source.prefix) for stream in store.streams(source.prefix))
    strays: set[str] = set()
    for table in (table for projection in projections for table in projection.tables):
        key = f't."{table.key}"' if table.key else "''"
        unknown = f"NOT EXISTS (SELECT FROM event WHERE stream = %s || {key} AND version = 1)"
        rows = query(f"SELECT DISTINCT {key}::text FROM {table.name} t WHERE {unknown}", (source.prefix,))
        strays.update(stream_id for (stream_id,) in rows)
    yield from sorted(strays)


def _rebuild_stream(
    source: Source[Any], projections: Sequence[Projection[Any]], stream_id: str, check: bool
) -> tuple[int, list[str]]:
    """The number of the stream's events, and the faults in its rows."""

    def compare(version: int) -> list[_Difference]:
        folded = source.fold(stream_id) if version or source.ids else None
        return [difference for each in projections for difference in each.compare(stream_id, folded)]

    stream = source.prefix + stream_id
    version = store.last_version(stream)
    if not (differences := compare(version)):
        return version, []
    with transaction.atomic():
        # What a crash takes of this can be rebuilt again.
        query("SELECT set_config('synchronous_commit', 'off', true)")
        source.lock(stream_id) if source.lock else hold_lock(stream)
        # A writer or a follower may only have been at work, so look again now that no writer can be.
        behind = [each.follower for each in projections if each.follower and each.follower.backlog().size]
        moved = source.ids or store.last_version(stream) != version
        if behind or moved or any(each.is_stale() for each in differences):
            followers.catch_up(behind, float("inf"))
            differences = compare(version := store.last_version(stream))
        for difference in () if check else differences:
            difference.mend()
    return version, [each.fault for each in differences if each.fault]


class _Difference(NamedTuple):
    table: Table
    stream_id: str
    stored: list[Values]
    to_write: list[Values]
    to_delete: list[Values]
    fault: str
    """Empty if the difference is excused."""

    def is_stale(self) -> bool:
        return self.table.read(self.stream_id) != self.stored

    def mend(self) -> None:
        for row in self.to_delete:
            self.table.model._default_manager.filter(
                **{name: row[name] for name in self.table.identity}
            ).delete()
        self.table.upsert(self.to_write)


def _compare(table: Table, stream_id: str, rows: Sequence[Model]) -> _Difference | None:
    stored, identity = table.read(stream_id), itemgetter(*table.identity)
    unmatched = {identity(row): row for row in stored}
    to_write, wrong = [], set[str]()
    for right in map(table.values, rows):
        old = unmatched.pop(identity(right), None)
        if old != right:
            to_write.append(right)
            differing = {name for name in right if old[name] != right[name]} if old else table.identity
            wrong.update(set(differing).difference(table.excused(old, right) if old else ()))
    if not (to_write or unmatched):
        return None
    if len(stored) != len(rows):
        fault = f"{table.name} has {len(stored)} rows instead of {len(rows)}"
    else:
        fault = f"{table.name} differs in {', '.join(sorted(wrong))}" if wrong else ""
    return _Difference(table, stream_id, stored, to_write, list(unmatched.values()), fault)

"""A projection says which rows a stream gives. One routine writes, checks and rebuilds them all."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet

from events import followers, store
from events.order import Recorded
from events.sql import hold_lock, query

Folded = TypeVar("Folded")
Values: TypeAlias = dict[str, Any]

PROJECTIONS: dict[str, "Projection[Any]"] = {}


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


class Table(NamedTuple):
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

    @property
    def identity(self) -> list[str]:
        return [each.attname for each in self.model._meta.pk_fields]

    @property
    def columns(self) -> list[str]:
        return [
            each.attname for each in self.model._meta.concrete_fields if each.name not in self.unprojected
        ]

    def rows(self, stream_id: str) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.key: stream_id} if self.key else {})

    def upsert(self, rows: Sequence[Model]) -> None:
        others = [name for name in self.columns if name not in self.identity]
        self.model._default_manager.bulk_create(
            rows, 500, not others, bool(others), update_fields=others, unique_fields=self.identity
        )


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
    follower: followers.Follower | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        PROJECTIONS[self.name] = self
        if self.after:
            follower = followers.Follower(self.name, self.source.prefix, self.after, self._follow)
            object.__setattr__(self, "follower", follower)

    def reconcile(self, stream_id: str, folded: Folded | None, *, write: bool) -> list[str] | None:
        """The faults in a stream's rows, or None if they need no writing. `folded` is None for no events."""
        right: defaultdict[type[Model], list[Model]] = defaultdict(list)
        for row in () if folded is None else self.rows(folded):
            right[type(row)].append(row)
        found = [_reconcile(table, stream_id, right[table.model], write) for table in self.tables]
        return None if found.count(None) == len(found) else [fault for each in found for fault in each or ()]

    def _follow(self, event: Recorded) -> None:
        stream_id = event.stream.removeprefix(self.source.prefix)
        self.reconcile(stream_id, self.source.fold(stream_id), write=True)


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
        for stream_id in _ids(source, projections):
            what = f"{source.noun} {stream_id}".rstrip()
            try:
                if faults := _rebuild_stream(source, projections, stream_id, check):
                    yield f"{what}: {'; '.join(faults)}."
            except followers.Unreadable as cause:
                skipped(f"{what} is left as it is: {cause}")
            else:
                if events := store.last_version(source.prefix + stream_id):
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
) -> list[str]:
    def fold() -> Any:
        return source.fold(stream_id) if store.last_version(source.prefix + stream_id) else None

    folded = fold()
    suspects = [each for each in projections if each.reconcile(stream_id, folded, write=False) is not None]
    if not suspects:
        return []
    # A writer or a follower may only have been at work, so look again while no writer can be.
    behind = [each.follower for each in suspects if each.follower]
    followers.catch_up(behind, float("inf"))
    with transaction.atomic():
        source.lock(stream_id) if source.lock else hold_lock(source.prefix + stream_id)
        folded = fold()
        followers.catch_up(behind, float("inf"))
        return [
            fault for each in suspects for fault in each.reconcile(stream_id, folded, write=not check) or ()
        ]


def _reconcile(table: Table, stream_id: str, rows: Sequence[Model], write: bool) -> list[str] | None:
    identity, columns = table.identity, table.columns
    stored = {tuple(row[name] for name in identity): row for row in table.rows(stream_id).values(*columns)}
    count, changed, wrong = len(stored), [], set[str]()
    for row in rows:
        right = {name: getattr(row, name) for name in columns}
        old = stored.pop(tuple(right[name] for name in identity), None)
        if old != right:
            changed.append(row)
            differing = {name for name in columns if old[name] != right[name]} if old else identity
            wrong.update(set(differing).difference(table.excused(old, right) if old else ()))
    if not (changed or stored):
        return None
    if write:
        for key in stored:
            table.rows(stream_id).filter(**dict(zip(identity, key, strict=True))).delete()
        table.upsert(changed)
    if count != len(rows):
        return [f"{table.name} has {count} rows instead of {len(rows)}"]
    return [f"{table.name} differs in {', '.join(sorted(wrong))}"] if wrong else []

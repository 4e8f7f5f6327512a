"""What workers count. It is kept in Postgres, where a web process on any machine can report it."""

from collections import defaultdict

from events.sql import query
from server.matches.models import Tally

LATENESS_BUCKETS = (0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 15.0, 60.0, float("inf"))

_pending: defaultdict[str, float] = defaultdict(float)


def add(name: str, amount: float = 1) -> None:
    _pending[name] += amount


def add_lateness(seconds: float) -> None:
    add("lateness:sum", seconds)
    add(f"lateness:{next(bound for bound in LATENESS_BUCKETS if seconds <= bound)}")


def flush() -> None:
    if not _pending:
        return
    names = sorted(_pending)
    query(
        "INSERT INTO tally (name, value) SELECT * FROM unnest(%s::text[], %s::float8[])"
        " ON CONFLICT (name) DO UPDATE SET value = tally.value + excluded.value"
        " RETURNING set_config('synchronous_commit', 'off', true)",
        (names, [float(_pending.pop(name)) for name in names]),
    )


def totals() -> defaultdict[str, float]:
    return defaultdict(float, Tally.objects.values_list("name", "value"))

"""Who may call each route: a module for each resource, whose `table(own)` has its operations.

It may also have `prepare(ada, own)`, which adds to `own` what the table needs.
"""

from typing import NamedTuple

SERVED, HIDDEN, FORBIDDEN = "served", "not_found", "forbidden"


class Access(NamedTuple):
    """A request that succeeds for Ada, the scope that it needs, and what anybody else gets for it."""

    scope: str | None
    others: str
    path: str
    body: object = None

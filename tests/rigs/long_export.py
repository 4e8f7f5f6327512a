"""An export that is dear to import and to write out, for the floods of benchmarks and chaos runs."""

from typing import Any

Json = dict[str, Any]


def with_many_visits(export: Json, visit: list[Json]) -> Json:
    """A called-off table's export, with `visit` 13,000 times between its first event and its last.

    The signature is left out, since it no longer fits and an import would be refused for it.
    """
    events = [export["events"][0], *visit * 13_000, export["events"][-1]]
    unsigned = {name: value for name, value in export.items() if name != "signature"}
    return unsigned | {"events": [event | {"version": version} for version, event in enumerate(events, 1)]}

"""Holds what the clients were told against what the server stored."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise

from games.catalog import GAMES
from tests.rigs.chaos.clients import Clients, Json, Table

ORDER_FAULTS = """
WITH placed AS (
    SELECT last - cardinality(versions) + number AS position, stream, version
    FROM event_order, unnest(streams, versions) WITH ORDINALITY AS segment (stream, version, number)
), marked AS (SELECT stream, version FROM event_marker, unnest(streams, versions) AS marker (stream, version))
SELECT 'the positions have a gap or a repeat' FROM placed
HAVING count(DISTINCT position) <> count(*) OR max(position) <> count(*)
UNION SELECT 'a stream is out of order, or has an event twice' FROM (
    SELECT version - row_number() OVER (PARTITION BY stream ORDER BY position) AS shift FROM placed
) shifts WHERE shift <> 0
UNION SELECT 'an event has no position' FROM (
    SELECT stream, version FROM event EXCEPT SELECT stream, version FROM placed EXCEPT TABLE marked
) lost
UNION SELECT 'a match was numbered twice' FROM ending GROUP BY match_id HAVING count(*) > 1"""
"""A sentence for each fault in the order of events. `rebuild --check` finds what a follower has missed."""


def faults_in(table: Table, status: str, log: list[Json]) -> Iterator[str]:
    versions = [event["version"] for event in log]
    if versions != list(range(1, len(log) + 1)):
        yield "its versions have a gap or a repeat"
    if status not in {"finished", "aborted"}:
        yield f"it is still {status}"

    # Each action was sent until it got a verdict, so the two must agree in both directions.
    stored = {e["version"]: e["action"] for e in log if e["type"] == "action" and e["by"] == "player"}
    for version, action in table.acknowledged.items():
        if stored.get(version) != action:
            yield f"lost: the action acknowledged as version {version} is not in the log"
    for version in sorted(stored.keys() - table.acknowledged.keys()):
        yield f"doubled: the action at version {version} was never acknowledged as that version"

    for event in filter(_is_timeout, log):
        if trouble := table.in_time.get(event["version"]):
            yield f"timed out: version {event['version']} was sent in time, and met {trouble}"

    if _outline(table.streamed) != _outline(log):
        yield f"its stream gave {len(table.streamed)} events that are not the log's {len(log)}, in order"


def _outline(events: list[Json]) -> list[tuple[object, ...]]:
    """A spectator's facts are redacted, so these are what a stream, the feed and the log have in common."""
    return [(event["version"], event["type"], event["at"], event["seat"], event["by"]) for event in events]


def _is_timeout(event: Json) -> bool:
    return event["by"] == "timeout" or event["type"] == "forfeited" or event.get("reason") == "timed_out"


async def audit(clients: Clients, feed: list[Json]) -> None:
    matches = {
        match["id"]: match
        for token in clients.tokens
        for match in await _all(clients, "/matches?mine=true&limit=200", token)
    }
    if matches.keys() != {table.id for table in clients.tables}:
        clients.faults.append(f"{len(clients.tables)} requests to create a match left {len(matches)}")
        return
    fed: defaultdict[str, list[tuple[object, ...]]] = defaultdict(list)
    played: Counter[str] = Counter()
    for entry in feed:
        if entry["type"] == "match_event":
            fed[entry["match_id"]] += _outline([entry["event"]])
    for table in clients.tables:
        status = matches[table.id]["status"]
        seat = "all" if status in {"finished", "aborted"} else "0"
        log = await _all(clients, f"/matches/{table.id}/events?seat={seat}&limit=200", table.tokens[0])
        if table.prompt:
            # Whoever cannot learn that it is their turn sends nothing. So does a player on a loaded machine.
            for before, event in pairwise(log):
                if _is_timeout(event) and not _is_timeout(before):
                    trouble = clients.trouble_at(datetime.fromisoformat(event["at"]).timestamp())
                    clients.counts[f"timeouts of prompt players, in time or not, after {trouble}"] += 1
        clients.faults += [f"{table.id}: {fault}" for fault in faults_in(table, status, log)]
        public = matches[table.id]["visibility"] == "public"
        if fed[table.id] != (_outline(log) if public else []):
            clients.faults.append(f"{table.id}: the feed has {len(fed[table.id])} of its {len(log)} events")
        # Rivals on one screen count for nobody.
        shared = GAMES[table.settings["game"]].competitive and table.settings["seats"].count("me") > 1
        played.update(table.tokens if status == "finished" and not shared else ())
        clients.counts["matches"] += 1
        clients.counts["events"] += len(log)
        clients.counts.update(f"actions by {event['by']}" for event in log if event["type"] == "action")
    for token in clients.tokens:
        name = (await clients.expect("GET", "/me", token))["username"]
        counted = (await clients.expect("GET", f"/players/{name}/stats", token))["matches"]
        if counted != played[token]:
            clients.faults.append(
                f"{name} finished {played[token]} matches, and the statistics count {counted}"
            )


async def _all(clients: Clients, url: str, token: str) -> list[Json]:
    results: list[Json] = []
    while url:
        page = await clients.expect("GET", url, token)
        results += page["results"]
        url = page["next"]
    return results

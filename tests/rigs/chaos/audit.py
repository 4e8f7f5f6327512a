"""Holds what the clients were told against what the server stored."""

from collections.abc import Iterator

from tests.rigs.chaos.clients import Clients, Json, Table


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

    def outline(events: list[Json]) -> list[tuple[object, ...]]:
        # A spectator's facts are redacted, so these are what a stream and the log have in common.
        return [
            (event["version"], event["type"], event["at"], event["seat"], event["by"]) for event in events
        ]

    if outline(table.streamed) != outline(log):
        yield f"its stream gave {len(table.streamed)} events that are not the log's {len(log)}, in order"


async def audit(clients: Clients) -> None:
    for table in clients.tables:
        own = (await clients.expect("GET", "/matches?mine=true", table.token))["results"]
        if [match["id"] for match in own] != [table.id]:
            clients.faults.append(f"{table.id}: one request to create it left {len(own)} matches")
            continue
        status = own[0]["status"]
        log = await _log(clients, table, "all" if status in {"finished", "aborted"} else "0")
        clients.faults += [f"{table.id}: {fault}" for fault in faults_in(table, status, log)]
        clients.counts["matches"] += 1
        clients.counts["events"] += len(log)
        clients.counts.update(f"actions by {event['by']}" for event in log if event["type"] == "action")


async def _log(clients: Clients, table: Table, seat: str) -> list[Json]:
    events: list[Json] = []
    url = f"/matches/{table.id}/events?seat={seat}&limit=200"
    while url:
        page = await clients.expect("GET", url, table.token)
        events += page["results"]
        url = page["next"]
    return events

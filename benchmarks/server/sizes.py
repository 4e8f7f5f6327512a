"""The bytes that a match takes: on the way to a phone, and in the database."""

import asyncio

from benchmarks.server.playing import play, players, scripts
from benchmarks.server.rig import MEGABYTE, Rig, report, serving
from benchmarks.server.wire import connect, guest

_TABLES = (
    "SELECT sum(pg_total_relation_size(t))"
    " FROM unnest('{event,event_order,snapshot,listing,participant,checkpoint}'::regclass[]) t"
)


async def run() -> None:
    with serving(limits=True) as rig:
        await _on_the_wire(rig)
        await _stored(rig)


async def _on_the_wire(rig: Rig) -> None:
    plain = 0
    for coding in ("", "gzip", "gzip, zstd"):
        sizes = await _whole_match(rig.port, coding)
        plain = plain or sum(sizes)
        figure = f"{sum(sizes) / 1024:.0f} KB, {sum(sizes) / plain:.0%}"
        report(f"A whole match, with Accept-Encoding: {coding or 'identity'}", figure)
        report("  its answers; its stream; its replay", "; ".join(f"{size / 1024:.0f}" for size in sizes))


async def _whole_match(port: int, coding: str) -> tuple[int, int, int]:
    """What the phone of a player receives: their half of the answers, the stream, and then a replay."""
    token, script = await guest(port), scripts()[0]
    async with connect(port, token, coding=coding) as phone, connect(port, token, coding=coding) as stream:
        async with connect(port, token) as wire:
            path = f"/matches/{(await wire.post('/matches', script.settings))['id']}"

        async def fetch(method: str, route: str, body: bytes = b"") -> int:
            head, answer = await phone.exchange(method, route, body)
            assert head[9:12] == b"200", head
            return len(head) + len(answer)

        chunks = stream.chunks(f"{path}/stream?include=labels")
        answers = await fetch("GET", "/games/ninjato/editions/standard-1/cards")
        streamed = len(await anext(chunks))
        for number, move in enumerate(script.moves):
            size = await fetch("POST", f"{path}/actions?include=labels", move)
            answers += size * (number % 2)
            streamed += len(await anext(chunks))
        return answers, streamed, await fetch("GET", f"{path}/events?limit=200&include=state")


async def _stored(rig: Rig) -> None:
    tokens = await players(rig.port)
    before, _ = _sizes(rig)

    async def whole_matches(token: str) -> int:
        async with connect(rig.port, token) as wire:
            timings: list[float] = []
            for script in scripts()[:3]:
                await play(wire, script, timings)
            return len(timings)

    actions = sum(await asyncio.gather(*map(whole_matches, tokens)))
    after, dead = _sizes(rig)
    report(
        "Stored bytes for an action, with indexes and projections",
        f"{(after - before) / actions:.0f}",
        "under 600",
    )
    report("  besides superseded snapshots, whose room is used again", f"{dead / MEGABYTE:.0f} MB in all")


def _sizes(rig: Rig) -> tuple[int, int]:
    """Bytes that are kept, and bytes of superseded snapshots, which depend on the pace and not on history."""
    with_dead = int(rig.value(_TABLES))
    rig.database.execute("VACUUM FULL snapshot")
    live = int(rig.value(_TABLES))
    return live, with_dead - live

"""Moves a second, beside boardgame.io and pgbench on the same Postgres."""

import asyncio
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.server.playing import CONNECTIONS, load, play, players, scripts
from benchmarks.server.rig import MEGABYTE, Rig, percentile, report, serving
from benchmarks.server.wire import connect
from config.local import binaries
from config.local.ports import free_port

SECONDS = 10
ROUNDS = 3
_TABLES = (
    "SELECT sum(pg_total_relation_size(t)) FROM unnest('{event,snapshot,listing,participant}'::regclass[]) t"
)

# What a move asks of Postgres: read the snapshot with its names, then advance it and append, durably.
_MOVE = """
SELECT s.version, s.body, h.at, ARRAY(SELECT a.username FROM account a WHERE a.id = ANY(s.accounts)) AS names
    FROM snapshot s LEFT JOIN heartbeat h ON h.name = 'service' WHERE s.id = 'pgbench' || :client_id \\gset
WITH guard AS (
    UPDATE snapshot SET version = version + 1, due = due + 1, body = decode('{body}', 'hex')
    WHERE id = 'pgbench' || :client_id AND version = :version RETURNING id, version)
INSERT INTO event (stream, version, type, schema, at, body) SELECT id, version, 'action', 1, now(), '{event}'
    FROM guard;
"""


async def run() -> None:
    with serving(web_workers=2) as rig, tempfile.TemporaryDirectory() as scratch:
        tokens = await players(rig.port)
        await load(rig.port, 3, tokens)
        rival = _install_rival(Path(scratch))
        ours, theirs, bare, timings = [], [], [], []
        for _ in range(ROUNDS):
            made = await load(rig.port, SECONDS, tokens)
            ours.append(len(made) / SECONDS)
            timings += made
            bare.append(_pgbench(rig, Path(scratch)))
            theirs.append(_boardgame_io(rig, rival))
    rate = median(ours)
    report(f"Moves a second, {CONNECTIONS} connections, two web processes", _spread(ours))
    report(
        "  their latency, median and p99",
        f"{median(timings) * 1000:.0f}, {percentile(timings, 0.99) * 1000:.0f} ms",
    )
    report("  boardgame.io", _spread(theirs))
    report("  ratio", f"{rate / median(theirs):.1f} times", "2; aim for 4")
    report("  pgbench", _spread(bare))
    report("  ratio", f"{rate / median(bare):.0%}", "15%")
    for workers, limits, what in ((1, False, "one web process"), (2, True, "two, with rate limits on")):
        with serving(workers, limits=limits) as rig:
            tokens = await players(rig.port, 16) * 2
            await load(rig.port, 3, tokens)
            report(f"Moves a second, {what}", f"{len(await load(rig.port, SECONDS, tokens)) / SECONDS:.0f}")
    await _bytes()


async def _bytes() -> None:
    with serving() as rig:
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


def _spread(rates: list[float]) -> str:
    return f"{median(rates):.0f} ({min(rates):.0f} to {max(rates):.0f})"


def _install_rival(scratch: Path) -> Path:
    folder = scratch / "rival"
    shutil.copytree(Path(__file__).with_name("rival"), folder, ignore=shutil.ignore_patterns("node_modules"))
    subprocess.run(["npm", "ci", "--silent", "--no-audit", "--no-fund"], cwd=folder, check=True)
    return folder


def _boardgame_io(rig: Rig, folder: Path) -> float:
    port = str(free_port())
    env = rig.served.env | {"NODE_ENV": "production"}
    command = ["node", "server.js", port, rig.database_url]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout is not None
            server.stdout.readline()
            return float(
                subprocess.check_output(["node", "load.js", port, str(CONNECTIONS), str(SECONDS)], cwd=folder)
            )
        finally:
            server.terminate()


def _pgbench(rig: Rig, scratch: Path) -> float:
    rig.database.execute(
        "INSERT INTO snapshot (id, game, version, accounts, work, due, sponsor, layout, body)"
        " SELECT 'pgbench' || n, game, 1, accounts, work, due, sponsor, layout, body"
        " FROM generate_series(0, %s) n, (SELECT * FROM snapshot WHERE work = 'deadline' LIMIT 1) s"
        " ON CONFLICT DO NOTHING",
        [CONNECTIONS],
    )
    body = rig.value("SELECT encode(body, 'hex') FROM snapshot WHERE id = 'pgbench0'")
    length = rig.value("SELECT avg(length(body))::int FROM event WHERE type = 'action'")
    script = scratch / "move.sql"
    script.write_text(_MOVE.format(body=body, event="x" * length))
    program = binaries.client("pgbench", rig.database.info.server_version // 10_000)
    options = ["-n", "-M", "prepared", "-c", str(CONNECTIONS), "-j", "2", "-T", "5", "-f", str(script)]
    output = subprocess.check_output([program, *options, rig.database_url], text=True)
    return float(re.findall(r"tps = ([\d.]+)", output)[0])

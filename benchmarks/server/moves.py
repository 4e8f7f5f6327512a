"""Moves a second, beside another version, boardgame.io and pgbench on the same Postgres."""

import re
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.server.playing import CONNECTIONS, load, players
from benchmarks.server.rig import Rig, percentile, report, serving
from config.local import binaries
from config.local.ports import free_port

SECONDS = 5
ROUNDS = 5

# What a move asks of Postgres: read the snapshot with its names, then advance it and append, durably.
_MOVE = """
SELECT s.version, s.body, h.at,
    ARRAY(SELECT a.username FROM account a WHERE a.id = ANY(s.accounts)) AS names
    FROM snapshot s LEFT JOIN heartbeat h ON h.name = 'service' WHERE s.id = 'pgbench' || :client_id \\gset
WITH guard AS (
    UPDATE snapshot SET version = version + 1, due = due + 1, body = decode('{body}', 'hex')
    WHERE id = 'pgbench' || :client_id AND version = :version RETURNING id, version)
INSERT INTO event (stream, version, type, schema, at, body) SELECT id, version, 'action', 1, now(), '{event}'
    FROM guard;
"""


async def run(against: Path | None = None) -> None:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        rigs = [
            stack.enter_context(serving(2, limits=True, program=each))
            for each in dict.fromkeys([None, against])
        ]
        ours, *others = versions = [Player(rig, await players(rig.port)) for rig in rigs]
        for each in versions:
            await load(each.rig.port, 2, each.tokens)
        rival, theirs = _install_rival(scratch), []
        for _ in range(ROUNDS):
            for each in versions:
                await each.play_a_round()
            theirs.append(_boardgame_io(ours.rig, rival))
        rebuilt = [_rebuild(rig) for rig in rigs]
        bare = [_pgbench(ours.rig, scratch) for _ in range(ROUNDS)]
    rate = median(ours.rates)
    ours.report(f"Moves a second, {CONNECTIONS} connections, two web processes, limits on")
    for other in others:
        other.report("The other version")
        report("  ratio", f"{rate / median(other.rates):.2f} times")
    report("boardgame.io", _spread(theirs))
    report("  ratio", f"{rate / median(theirs):.1f} times", "5")
    report("pgbench", _spread(bare))
    report("  ratio", f"{rate / median(bare):.0%}", "20%")
    report("Events a second that `rebuild` makes, this version first", ", ".join(rebuilt))


class Player:
    """The load on one server, and what it has measured."""

    def __init__(self, rig: Rig, tokens: list[str]) -> None:
        self.rig, self.tokens = rig, tokens
        self.rates: list[float] = []
        self._timings: list[float] = []
        self._cpu = {"web": 0.0, "postgres": 0.0}

    async def play_a_round(self) -> None:
        before = {part: self.rig.cpu_seconds(part) for part in self._cpu}
        made = await load(self.rig.port, SECONDS, self.tokens)
        for part in self._cpu:
            self._cpu[part] += self.rig.cpu_seconds(part) - before[part]
        self.rates.append(len(made) / SECONDS)
        self._timings += made

    def report(self, what: str) -> None:
        report(what, _spread(self.rates))
        middle, tail = median(self._timings) * 1000, percentile(self._timings, 0.99) * 1000
        report("  their latency, median and p99", f"{middle:.0f}, {tail:.0f} ms")
        web, postgres = (seconds * 1000 / len(self._timings) for seconds in self._cpu.values())
        report("  processor time for each, in the web and in Postgres", f"{web:.2f}, {postgres:.2f} ms")


def _spread(rates: list[float]) -> str:
    return f"{median(rates):.0f} ({min(rates):.0f} to {max(rates):.0f})"


def _rebuild(rig: Rig) -> str:
    rig.database.execute("TRUNCATE snapshot, listing, participant, meeting, player_result, player_totals")
    output = subprocess.check_output([*rig.command, "rebuild"], env=rig.served.env, text=True, cwd="/")
    return str(re.findall(r"\((\d+) a second\)", output)[0])


def _install_rival(scratch: Path) -> Path:
    folder = scratch / "rival"
    shutil.copytree(Path(__file__).with_name("rival"), folder, ignore=shutil.ignore_patterns("node_modules"))
    subprocess.run(
        ["npm", "ci", "--silent", "--prefer-offline", "--no-audit", "--no-fund"], cwd=folder, check=True
    )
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
        "INSERT INTO snapshot (id, game, version, accounts, work, due, owner, layout, body)"
        " SELECT 'pgbench' || n, game, 1, accounts, work, due, owner, layout, body"
        " FROM generate_series(0, %s) n, (SELECT * FROM snapshot WHERE work = 'deadline' LIMIT 1) s"
        " ON CONFLICT DO NOTHING",
        [CONNECTIONS],
    )
    body = rig.value("SELECT encode(body, 'hex') FROM snapshot WHERE id = 'pgbench0'")
    length = rig.value("SELECT avg(length(body))::int FROM event WHERE type = 'action'")
    script = scratch / "move.sql"
    script.write_text(_MOVE.format(body=body, event="x" * length))
    program = binaries.client("pgbench", rig.database.info.server_version // 10_000)
    options = ["-n", "-M", "prepared", "-c", str(CONNECTIONS), "-j", "2", "-T", "3", "-f", str(script)]
    output = subprocess.check_output([program, *options, rig.database_url], text=True)
    return float(re.findall(r"tps = ([\d.]+)", output)[0])

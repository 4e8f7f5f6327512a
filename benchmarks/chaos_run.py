"""Play many matches while killing the server's processes with SIGKILL, then audit the log.

It starts a server of its own in a temporary folder, and kills nothing else. It fails unless every
acknowledged action is in the log exactly once, versions have no gaps, every stream saw every event
in order, every match ended, every failed request was a 503, and `rebuild --check` is clean.
"""

import argparse
import asyncio
import itertools
import json
import logging
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import httpx

from config.local.errors import LocalError
from config.local.parts import tatami
from tests.rigs.chaos.audit import audit
from tests.rigs.chaos.clients import TABLES, Clients, Json
from tests.rigs.composed import Composed
from tests.rigs.served import Served, clean_environment

STALL_SECONDS = 90
ACTIONS_BETWEEN_KILLS = 10


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks/chaos", description=__doc__)
    parser.add_argument(
        "--stack",
        choices=["embedded", "compose"],
        default="embedded",
        help="`tatami serve`, or docker-compose.yml as plain processes, which needs Redis and nginx",
    )
    parser.add_argument("--kills", type=int, default=100, help="default: %(default)s")
    parser.add_argument("--matches", type=int, default=12, help="played at once (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="for the order of kills and the players' choices")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    options = parser.parse_args()
    if options.matches < 1 or options.kills < 0:
        parser.error("--matches must be 1 or more, and --kills 0 or more")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logging.basicConfig(level=logging.ERROR)

    scratch = Path(tempfile.mkdtemp(prefix="tatami-chaos-"))
    scratch.chmod(0o711)
    started = time.monotonic()
    with (Served if options.stack == "embedded" else Composed)(scratch, clean_environment()) as server:
        report = asyncio.run(_run(server, options.kills, options.matches, options.seed))
        check = subprocess.run(tatami("rebuild", "--check"), env=server.env, capture_output=True, text=True)
        if check.returncode:
            report["faults"].append(f"rebuild --check: {(check.stdout + check.stderr).strip()}")
    report["counts"]["seconds"] = round(time.monotonic() - started)
    print(json.dumps(report) if options.json else _text(report))
    if report["faults"]:
        print(f"The server's log and data are kept in {scratch}.", file=sys.stderr)
        return 1
    shutil.rmtree(scratch)
    return 0


async def _run(server: Served | Composed, kills: int, matches: int, seed: int) -> Json:
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    async with httpx.AsyncClient(
        base_url=f"{server.url}/api/v1", timeout=30, limits=limits, trust_env=False
    ) as http:
        clients = Clients(http, seed)
        tables = itertools.cycle(TABLES)
        killed: Counter[str] = Counter()

        async def keep_playing(settings: Json) -> None:
            await clients.play(settings)
            while not killing.done():
                await clients.play(settings)

        killing = asyncio.create_task(_kill(server, clients, kills, random.Random(seed), killed))
        playing = asyncio.gather(*(keep_playing(next(tables)) for _ in range(matches)))
        await killing
        await _finish(clients, playing)
        await asyncio.wait_for(audit(clients), STALL_SECONDS + len(clients.tables))
    return {"kills": dict(killed), "counts": dict(sorted(clients.counts.items())), "faults": clients.faults}


async def _kill(
    server: Served | Composed, clients: Clients, kills: int, chance: random.Random, killed: Counter[str]
) -> None:
    """Each kill waits for play to resume, so that it lands on a server at work."""
    for number, name in enumerate(itertools.islice(_rounds(server.victims, chance), kills), 1):
        goal = clients.counts["acknowledged actions"] + ACTIONS_BETWEEN_KILLS
        try:
            async with asyncio.timeout(STALL_SECONDS):
                while clients.counts["acknowledged actions"] < goal:
                    await asyncio.sleep(0.05)
                await asyncio.sleep(chance.uniform(0.1, 1.5))
                while not await asyncio.to_thread(server.kill, name):
                    await asyncio.sleep(0.2)
        except TimeoutError:
            clients.faults.append(f"the server did not recover from kill {number - 1}")
            return
        killed[name] += 1
        print(f"kill {number}/{kills}: {name}", file=sys.stderr)


def _rounds(victims: Sequence[str], chance: random.Random) -> Iterator[str]:
    while True:
        yield from chance.sample(victims, len(victims))


async def _finish(clients: Clients, playing: "asyncio.Future[list[None]]") -> None:
    """Wait for the matches in hand for as long as any of them moves. The audit names the rest."""
    seen = -1
    while not playing.done() and seen < (seen := sum(len(table.streamed) for table in clients.tables)):
        await asyncio.wait([playing], timeout=STALL_SECONDS)
    if playing.done():
        playing.result()
    else:
        clients.faults.append(f"play stood still for {STALL_SECONDS} s")
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)


def _text(report: Json) -> str:
    kills = ", ".join(f"{name} {count}" for name, count in sorted(report["kills"].items()))
    lines = [f"{sum(report['kills'].values()):>8,}  kills: {kills}"]
    lines += [f"{count:>8,}  {name}" for name, count in report["counts"].items()]
    lines += [f"{len(report['faults']):>8,}  faults", *(f"  {fault}" for fault in report["faults"][:30])]
    return "\n".join(lines)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except LocalError as error:
        sys.exit(f"chaos: {error}")

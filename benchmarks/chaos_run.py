"""Play many matches while the server is killed, frozen, cut off or flooded, then audit the log.

It starts a server of its own in a temporary folder, with the default limits, and troubles nothing
else. It fails unless every acknowledged action is in the log exactly once, nobody who moved in time
was timed out, versions have no gaps, every stream saw every event in order, every match ended,
every failed request said when to try again, and `rebuild --check` is clean.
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
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import httpx

from config.local.errors import LocalError
from config.local.parts import tatami
from config.sockets import allow_many_sockets
from tests.rigs.chaos.audit import ORDER_FAULTS, audit
from tests.rigs.chaos.clients import PROMPT_TABLES, TABLES, Clients, Json
from tests.rigs.chaos.hosted import Hosted
from tests.rigs.composed import Composed
from tests.rigs.served import Served, clean_environment

PATIENCE_SECONDS = 90
ACTIONS_BETWEEN_TROUBLES = 10
STACKS = {
    "embedded": TABLES + PROMPT_TABLES,
    "compose": PROMPT_TABLES + TABLES,
    "hosted": PROMPT_TABLES + TABLES,
}

Troubles = Mapping[str, Callable[[], None]]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="benchmarks/chaos", description=__doc__)
    parser.add_argument(
        "--stack",
        choices=STACKS,
        default="embedded",
        help="embedded: kill `tatami serve`; compose: kill docker-compose.yml's commands, which need Redis "
        "and nginx; hosted: stall `tatami serve` and its database",
    )
    parser.add_argument("--count", "--kills", type=int, default=100, help="troubles (default: %(default)s)")
    parser.add_argument("--only", nargs="+", metavar="TROUBLE", help="leave out the stack's other troubles")
    parser.add_argument("--matches", type=int, default=12, help="played at once (default: %(default)s)")
    parser.add_argument(
        "--seed", type=int, default=1, help="for the troubles' order and the players' choices"
    )
    parser.add_argument("--source", type=Path, metavar="DIR", help="another version's, by its absolute path")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    return parser


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if options.matches < 1 or options.count < 0:
        parser.error("--matches must be 1 or more, and --count 0 or more")
    if options.source and (options.stack == "compose" or not (options.source / "config").is_dir()):
        parser.error("--source must be a copy of Tatami's source, and the stack embedded or hosted")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logging.basicConfig(level=logging.ERROR)
    allow_many_sockets()

    scratch = Path(tempfile.mkdtemp(prefix="tatami-chaos-"))
    scratch.chmod(0o711)
    started = time.monotonic()
    with _server(options.stack, scratch, options.source) as server:
        troubles = _troubles(server)
        names = options.only or (list(troubles) if isinstance(server, Hosted) else server.victims)
        if unknown := set(names) - troubles.keys():
            raise LocalError(f"There is no {min(unknown)} here. Choose among {', '.join(troubles)}.")
        order = list(itertools.islice(_rounds(names, random.Random(options.seed)), options.count))
        tables = list(itertools.islice(itertools.cycle(STACKS[options.stack]), options.matches))
        report = asyncio.run(_run(server.url, tables, troubles, order, options.seed))
        check = subprocess.run(tatami("rebuild", "--check"), env=server.env, capture_output=True, text=True)
        if check.returncode:
            report["faults"].append(f"rebuild --check: {(check.stdout + check.stderr).strip()}")
        ask = (
            f"from events.sql import query; print(*(fault for fault, in query({ORDER_FAULTS!r})), sep='\\n')"
        )
        found = subprocess.check_output(tatami("shell", "-v0", "-c", ask), env=server.env, text=True)
        report["faults"] += filter(None, found.splitlines())
    report["counts"]["seconds"] = round(time.monotonic() - started)
    print(json.dumps(report) if options.json else _text(report))
    if report["faults"]:
        print(f"The server's log is kept in {scratch}.", file=sys.stderr)
        return 1
    shutil.rmtree(scratch)
    return 0


def _server(stack: str, scratch: Path, source: Path | None) -> Served | Composed | Hosted:
    env = {**clean_environment(), "TATAMI_RATE_LIMITS": "on"}
    if source:
        env["PYTHONPATH"] = str(source.resolve())
    if stack == "compose":
        return Composed(scratch, env)
    return (Served if stack == "embedded" else Hosted)(scratch, env, cwd=scratch)


def _troubles(server: Served | Composed | Hosted) -> Troubles:
    if isinstance(server, Hosted):
        return server.stalls

    def kill(name: str) -> None:
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not server.kill(name):
            if time.monotonic() > give_up:
                raise TimeoutError
            time.sleep(0.2)

    return {name: partial(kill, name) for name in server.victims}


async def _run(url: str, tables: list[Json], troubles: Troubles, order: list[str], seed: int) -> Json:
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    async with httpx.AsyncClient(
        base_url=f"{url}/api/v1", timeout=30, limits=limits, trust_env=False
    ) as http:
        clients = Clients(http, seed)
        await clients.sign_up()

        async def keep_playing(settings: Json) -> None:
            await clients.play(settings)
            while not troubling.done():
                await clients.play(settings)

        timing = asyncio.create_task(clients.time_own_delays())
        troubling = asyncio.create_task(_trouble(clients, troubles, order, random.Random(seed)))
        playing = asyncio.gather(*map(keep_playing, tables))
        done = await troubling
        clients.thinking = False
        await _finish(clients, playing)
        timing.cancel()
        try:
            await asyncio.wait_for(audit(clients), PATIENCE_SECONDS + len(clients.tables))
        except TimeoutError:
            clients.faults.append("the server did not answer the audit")
    return {
        "troubles": dict(done),
        "longest_waits": clients.longest_waits,
        "counts": dict(sorted(clients.counts.items())),
        "faults": clients.faults,
    }


async def _trouble(
    clients: Clients, troubles: Troubles, order: list[str], chance: random.Random
) -> Counter[str]:
    """Each waits for play to resume, so that it lands on a server at work."""
    done: Counter[str] = Counter()
    for number, name in enumerate(order, 1):
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await _await_play(clients)
            await asyncio.sleep(chance.uniform(0.1, 1.0))
            clients.trouble = name
            await asyncio.to_thread(troubles[name])
        except TimeoutError:
            clients.faults.append(f"the server did not recover from {clients.trouble}")
            break
        done[name] += 1
        print(f"{number}/{len(order)}: {name}", file=sys.stderr)
    return done


async def _await_play(clients: Clients) -> None:
    """Until some actions have been stored, and each prompt player who was kept waiting has a verdict."""
    goal = clients.counts["acknowledged actions"] + ACTIONS_BETWEEN_TROUBLES
    since = time.time()
    while clients.counts["acknowledged actions"] < goal or any(
        0 < table.waiting_since < since for table in clients.tables
    ):
        await asyncio.sleep(0.05)


def _rounds(names: Sequence[str], chance: random.Random) -> Iterator[str]:
    while True:
        yield from chance.sample(names, len(names))


async def _finish(clients: Clients, playing: "asyncio.Future[list[None]]") -> None:
    """Wait for the matches in hand for as long as any of them moves. The audit names the rest."""
    seen = -1
    while not playing.done() and seen < (seen := sum(len(table.streamed) for table in clients.tables)):
        await asyncio.wait([playing], timeout=PATIENCE_SECONDS)
    if playing.done():
        playing.result()
    else:
        clients.faults.append(f"play stood still for {PATIENCE_SECONDS} s")
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)


def _text(report: Json) -> str:
    waits = {
        name: f"; a prompt player waited up to {most} s" for name, most in report["longest_waits"].items()
    }
    lines = [
        f"{count:>8,}  {name}{waits.get(name, '')}" for name, count in sorted(report["troubles"].items())
    ]
    lines += [f"{count:>8,}  {name}" for name, count in report["counts"].items()]
    lines += [f"{len(report['faults']):>8,}  faults", *(f"  {fault}" for fault in report["faults"][:30])]
    return "\n".join(lines)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except LocalError as error:
        sys.exit(f"chaos: {error}")

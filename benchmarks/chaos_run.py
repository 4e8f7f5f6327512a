"""Play many matches while the server is killed, frozen, cut off or flooded, then audit the log.

It starts a server of its own in a temporary folder, with the default limits, and troubles nothing
else. It fails unless every acknowledged action is in the log exactly once, nobody who moved in time
was timed out, versions have no gaps, every stream saw every event in order, every match ended,
every failed request said when to try again, the feed and the statistics agree with the log, a bot and a
follower on the SDK carried on, and `rebuild --check` is clean.
"""

import argparse
import asyncio
import itertools
import json
import logging
import random
import shutil
import signal
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import httpx

from config.local.errors import LocalError
from config.local.parts import tatami
from config.sockets import allow_many_sockets
from tests.rigs.chaos.audit import ORDER_FAULTS, audit
from tests.rigs.chaos.clients import PROMPT_TABLES, TABLES, Clients, Json
from tests.rigs.chaos.hosted import Hosted
from tests.rigs.chaos.programs import Programs
from tests.rigs.cluster.cluster import TATAMI, Cluster
from tests.rigs.cluster.troubles import Troubles as ClusterTroubles
from tests.rigs.composed import Composed
from tests.rigs.served import Served, clean_environment

PATIENCE_SECONDS = 90
ACTIONS_BETWEEN_TROUBLES = 10
_PROGRAM = ".venv/bin/tatami"
STACKS = ("embedded", "compose", "hosted", "cluster")

Server = Served | Composed | Hosted | Cluster
Troubles = Mapping[str, Callable[[], float | None]]
"""One that elects a primary returns the seconds that this took."""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="benchmarks/chaos", description=__doc__)
    parser.add_argument(
        "--stack",
        choices=STACKS,
        default="embedded",
        help="embedded: kill `tatami serve`; compose: kill docker-compose.yml's commands, which need Redis "
        "and nginx; hosted: stall `tatami serve` and its database; cluster: run deploy/cluster in network "
        "namespaces, as root on Debian or Ubuntu",
    )
    parser.add_argument("--count", "--kills", type=int, default=100, help="troubles (default: %(default)s)")
    parser.add_argument("--only", nargs="+", metavar="TROUBLE", help="leave out the stack's other troubles")
    parser.add_argument("--matches", type=int, default=12, help="played at once (default: %(default)s)")
    parser.add_argument(
        "--seed", type=int, default=1, help="for the troubles' order and the players' choices"
    )
    parser.add_argument("--source", type=Path, metavar="DIR", help="run this checkout, which has a .venv")
    parser.add_argument(
        "--upgrade", action="store_true", help="on the cluster, begin with a rolling upgrade from --source"
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    return parser


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if options.matches < 1 or options.count < 0:
        parser.error("--matches must be 1 or more, and --count 0 or more")
    if options.source and (options.stack == "compose" or not (options.source / _PROGRAM).exists()):
        parser.error(
            f"--source must have {_PROGRAM}, which scripts/serve makes, and the stack not be compose"
        )
    if options.upgrade and not (options.source and options.stack == "cluster"):
        parser.error("--upgrade needs --source and --stack cluster")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logging.basicConfig(level=logging.ERROR)
    allow_many_sockets()

    scratch = Path(tempfile.mkdtemp(prefix="tatami-chaos-"))
    scratch.chmod(0o711)
    started = time.monotonic()
    with _server(options.stack, scratch, options.source) as server:
        report = asyncio.run(_run(server, options))
        program = [options.source / _PROGRAM] if options.source and not options.upgrade else tatami()
        check = subprocess.run(
            [*program, "rebuild", "--check"], env=server.env, capture_output=True, text=True
        )
        if check.returncode:
            report["faults"].append(f"rebuild --check: {(check.stdout + check.stderr).strip()}")
        if program == tatami():
            report["faults"] += _order_faults(server)
    report["counts"]["seconds"] = round(time.monotonic() - started)
    print(json.dumps(report) if options.json else _text(report))
    if report["faults"]:
        print(f"The server's log is kept in {scratch}.", file=sys.stderr)
        return 1
    shutil.rmtree(scratch)
    return 0


def _order_faults(server: Server) -> list[str]:
    ask = f"from events.sql import query; print(*(fault for fault, in query({ORDER_FAULTS!r})), sep='\\n')"
    found = subprocess.check_output(tatami("shell", "-v0", "-c", ask), env=server.env, text=True)
    return list(filter(None, found.splitlines()))


def _server(stack: str, scratch: Path, source: Path | None) -> Server:
    env = {**clean_environment(), "TATAMI_RATE_LIMITS": "on"}
    if stack == "compose":
        return Composed(scratch, env)
    program = source.resolve() / _PROGRAM if source else TATAMI
    if stack == "cluster":
        return Cluster(scratch, env, program)
    return (Served if stack == "embedded" else Hosted)(
        scratch, env, command=[str(program), "serve"], cwd=scratch
    )


def _troubles(server: Server, clients: Clients) -> Troubles:
    if isinstance(server, Hosted):
        return server.stalls
    if isinstance(server, Cluster):
        on_the_loop = asyncio.get_running_loop().call_soon_threadsafe
        return ClusterTroubles(server, lambda began, kept: on_the_loop(clients.rewind, began, kept)).by_name

    def kill(name: str) -> None:
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not server.kill(name):
            if time.monotonic() > give_up:
                raise TimeoutError
            time.sleep(0.2)

    return {name: partial(kill, name) for name in server.victims}


def _order(server: Server, troubles: Troubles, options: argparse.Namespace) -> list[str]:
    names = options.only or getattr(server, "victims", list(troubles))
    if unknown := set(names) - troubles.keys():
        raise LocalError(f"There is no {min(unknown)} here. Choose among {', '.join(troubles)}.")
    rounds = _rounds(names, random.Random(options.seed))
    return list(itertools.islice(itertools.chain(["upgrade"] * options.upgrade, rounds), options.count))


async def _run(server: Server, options: argparse.Namespace) -> Json:
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    trust = ssl.create_default_context()
    async with httpx.AsyncClient(
        base_url=f"{server.url}/api/v1", timeout=30, limits=limits, trust_env=False, verify=trust
    ) as http:
        clients = Clients(http, options.seed)
        troubles = _troubles(server, clients)
        order = _order(server, troubles, options)
        await clients.sign_up()
        bots_token = (await clients.expect("POST", "/accounts", body={}))["token"]
        with closing(Programs(server.url, bots_token)) as programs:
            done = await _play_through(clients, troubles, order, options)
            faults, feed = await asyncio.to_thread(programs.check)
        clients.faults += faults
        clients.counts.update({"decisions of the bot": programs.decisions, "entries of the feed": len(feed)})
        try:
            await asyncio.wait_for(audit(clients, feed), PATIENCE_SECONDS + len(clients.tables))
        except TimeoutError:
            clients.faults.append("the server did not answer the audit")
    return {"troubles": done, "counts": dict(sorted(clients.counts.items())), "faults": clients.faults}


async def _play_through(
    clients: Clients, troubles: Troubles, order: list[str], options: argparse.Namespace
) -> dict[str, list[Json]]:
    async def keep_playing(settings: Json) -> None:
        await clients.play(settings)
        while not troubling.done():
            await clients.play(settings)
        await clients.finish()

    timing = asyncio.create_task(clients.time_own_delays())
    troubling = asyncio.create_task(_trouble(clients, troubles, order, random.Random(options.seed)))
    tables = itertools.islice(itertools.cycle(PROMPT_TABLES + TABLES), options.matches)
    playing = asyncio.gather(*map(keep_playing, tables))
    done = await troubling
    clients.thinking = False
    await _finish(clients, playing)
    timing.cancel()
    return done


async def _trouble(
    clients: Clients, troubles: Troubles, order: list[str], chance: random.Random
) -> dict[str, list[Json]]:
    """Each waits for play to resume, so that it lands on a server at work."""
    done: dict[str, list[Json]] = {}
    try:
        await asyncio.wait_for(_await_play(clients), PATIENCE_SECONDS)
        for number, name in enumerate(order, 1):
            await asyncio.sleep(chance.uniform(0.1, 1.0))
            clients.troubles[time.time()], clients.longest_wait = name, 0
            election = await asyncio.to_thread(troubles[name])
            await asyncio.wait_for(_await_play(clients), PATIENCE_SECONDS)
            done.setdefault(name, []).append({"wait": clients.longest_wait, "election": election})
            print(f"{number}/{len(order)}: {name}{_waits(done[name][-1:])}", file=sys.stderr)
    except TimeoutError:
        clients.faults.append(f"the server did not recover from {clients.trouble_at(time.time())}")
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


def _waits(times: list[Json]) -> str:
    text = f"; a prompt player waited up to {max(each['wait'] for each in times):.1f} s"
    if times[0]["election"]:
        text += (
            f", at most {max(each['wait'] - each['election'] for each in times):.1f} s more than Patroni took"
        )
    return text


def _text(report: Json) -> str:
    lines = [f"{len(times):>8,}  {name}{_waits(times)}" for name, times in sorted(report["troubles"].items())]
    lines += [f"{count:>8,}  {name}" for name, count in report["counts"].items()]
    lines += [f"{len(report['faults']):>8,}  faults", *(f"  {fault}" for fault in report["faults"][:30])]
    return "\n".join(lines)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except LocalError as error:
        sys.exit(f"chaos: {error}")

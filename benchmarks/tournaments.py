"""A contest of bots through a restart, and the draw of a large Swiss round beside play.

python -m benchmarks.tournaments [contest] [swiss] [--bots 12] [--move-seconds 60] [--entrants 256]
"""

import argparse
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil
from tatami_client import Client

from games.tournament.swiss import draw
from tests.rigs.served import Served, clean_environment, kill
from tests.rigs.tournament_field import Field

TARGET_SECONDS = 300

_STEADY = "from tatami_client import run; from tatami_client.bots.heuristic_bot import decide; run(decide)"
# It dies once it has begun its matches, which costs more than never coming: each then takes three timeouts.
_CRASHING = """
import itertools, os
from tatami_client import run
from tatami_client.bots import heuristic_bot
decisions = itertools.count()
run(lambda match: heuristic_bot.decide(match) if next(decisions) < 40 else os._exit(1))
"""


def contest(count: int, move_seconds: int) -> bool:
    with ExitStack() as stack:
        scratch, server = stack.enter_context(_serving(limits="on"))
        teacher = stack.enter_context(_account(server, "teacher"))
        settings = {"entrants": "bots", "matches_per_pairing": 2, "clock": {"move_seconds": move_seconds}}
        path = _organize(teacher, format="round_robin", **settings)
        for number, program in enumerate([None, _CRASHING, *[_STEADY] * (count - 2)]):
            name = {None: "absent", _CRASHING: "crashing"}.get(program, f"steady-{number:02}")
            with _account(server, f"owner-{name}") as owner:
                token = owner.create_bot(name)["token"]
                owner.request("POST", f"{path}/join", {"bot": name})
            if program:
                env = {**clean_environment(), "TATAMI_URL": server.url, "TATAMI_TOKEN": token}
                command = [sys.executable, "-c", program]
                bot = subprocess.Popen(command, cwd=scratch, env=env, stderr=subprocess.DEVNULL)
                stack.callback(bot.wait)
                stack.callback(bot.kill)

        def matches() -> Counter[str]:
            pairings = [pairing for each in teacher.items(f"{path}/rounds") for pairing in each["pairings"]]
            return Counter(match["status"] for pairing in pairings for match in pairing["matches"])

        began = time.monotonic()
        teacher.request("POST", f"{path}/start")
        _wait(lambda: matches()["finished"] >= count // 2)
        print(
            f"Killing every process after {time.monotonic() - began:.0f} s, at {dict(matches())}", flush=True
        )
        kill(processes := server.processes())
        psutil.wait_procs(processes, timeout=5)
        server.start()
        _wait(lambda: teacher.request("GET", path)["status"] == "finished")
        seconds, results = time.monotonic() - began, matches()
        for row in teacher.items(f"{path}/standings"):
            print("{rank:3} {name:10} {points:5} of {played:2} played  {interval} {status}".format(**row))
        stored = sum(1 for _ in teacher.matches(origin="tournament"))
    print(f"{dict(results)} of {count * (count - 1)}, with {stored} matches stored, in {seconds:.0f} s")
    whole = results["finished"] + results["walkover"] == count * (count - 1)
    return whole and stored == results["finished"] and seconds < TARGET_SECONDS


def swiss_draws(entrants: int) -> bool:
    slowest = 0.0
    for seats in (2, 3, 4):
        field = Field("swiss", entrants, seats=seats, rounds=8)
        seconds: list[float] = []

        def time_draw(_: object, field: Field = field, seconds: list[float] = seconds) -> None:
            began = time.perf_counter()
            draw(field.tournament)
            seconds.append(time.perf_counter() - began)

        field.before_draw = time_draw
        field.play()
        print(f"Drawing 8 rounds of {entrants}, {seats} at a table: the slowest took {max(seconds):.3f} s")
        slowest = max(slowest, *seconds)
    return slowest < 1


def swiss_beside_play(entrants: int, tournaments: int = 3) -> None:
    """One player moves without pause, while first rounds are drawn and their matches created."""
    with _serving(limits="off") as (_, server), _account(server, "organizer") as organizer:
        paths = [_organize(organizer, format="swiss", entrants="bots") for _ in range(tournaments)]
        for number in range(entrants):
            name = organizer.create_bot(f"bot-{number:03}")["account"]["username"]
            for path in paths:
                organizer.request("POST", f"{path}/join", {"bot": name})
        moves: list[tuple[float, float]] = []
        busy, stop = [], threading.Event()
        with ThreadPoolExecutor(1) as pool:
            moving = pool.submit(_keep_moving, server, moves, stop)
            try:
                for path in paths:
                    time.sleep(2)
                    began = time.time()
                    organizer.request("POST", f"{path}/start")
                    while organizer.request("GET", path)["matches_running"] < entrants // 2:
                        time.sleep(0.1)
                    busy.append((began, time.time()))
                    started = organizer.matches(tournament=path.rpartition("/")[2])
                    times = [datetime.fromisoformat(each["created_at"]).timestamp() for each in started]
                    first, last = min(times) - began, max(times) - began
                    print(f"From the start: the first match after {first:.2f} s, the last after {last:.2f} s")
            finally:
                stop.set()
            moving.result()
    for label, wanted in (("otherwise", False), ("while a round is drawn and started", True)):
        taken = [ms for at, ms in moves[20:] if any(began <= at <= end for began, end in busy) == wanted]
        spread = f"median {median(taken):.1f} ms, 99th percentile {quantiles(taken, n=100)[98]:.1f} ms"
        print(f"{len(taken)} moves {label}: {spread}, slowest {max(taken):.1f} ms")


def _keep_moving(server: Served, moves: list[tuple[float, float]], stop: threading.Event) -> None:
    with _account(server, "mover") as mover:
        while not stop.is_set():
            match = mover.create_match(game="ninjato", seats=["me", "me"])
            while match["legal_actions"] and not stop.is_set():
                began = time.time()
                match = mover.act(match, match["legal_actions"][0])
                moves.append((began, 1000 * (time.time() - began)))


@contextmanager
def _serving(limits: str) -> Iterator[tuple[Path, Served]]:
    with tempfile.TemporaryDirectory(prefix="tatami-tournaments-") as scratch:
        Path(scratch).chmod(0o711)
        with Served(Path(scratch), {**clean_environment(), "TATAMI_RATE_LIMITS": limits}) as server:
            yield Path(scratch), server


def _account(server: Served, name: str) -> Client:
    with Client(server.url, "") as nobody:
        return Client(server.url, nobody.sign_up(name, "a long password")["token"], patience=120)


def _organize(organizer: Client, **settings: Any) -> str:
    made = organizer.request("POST", "/tournaments", {"name": "Benchmark", "game": "ninjato", **settings})
    return f"/tournaments/{made['id']}"


def _wait(condition: Callable[[], object]) -> None:
    give_up = time.monotonic() + 3 * TARGET_SECONDS
    while not condition():
        if time.monotonic() > give_up:
            raise TimeoutError("The tournament has stalled.")
        time.sleep(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="contest|swiss")
    parser.add_argument("--bots", type=int, default=12)
    parser.add_argument("--move-seconds", type=int, default=60)
    parser.add_argument("--entrants", type=int, default=256)
    flags = parser.parse_args()
    if unknown := set(flags.parts) - {"contest", "swiss"}:
        parser.error(f"there is no part {unknown.pop()}")
    met = True
    if "contest" in flags.parts or not flags.parts:
        met &= contest(flags.bots, flags.move_seconds)
    if "swiss" in flags.parts or not flags.parts:
        met &= swiss_draws(flags.entrants)
        swiss_beside_play(flags.entrants)
    sys.exit(not met)


if __name__ == "__main__":
    main()

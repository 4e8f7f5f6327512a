"""The example bot plays many timed matches at once, under default limits, while the server restarts.

python -m benchmarks.bots [--matches 50] [--opponent ai:easy] [--move-seconds 20] [--down-seconds 25]
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count, pairwise
from pathlib import Path

from tatami_client import Action, Challenge, Client, Match, Runner
from tatami_client.bots import heuristic_bot

from config.local.parts import Part, stop, tatami
from config.local.ports import LOOPBACK, free_port


@dataclass(frozen=True)
class Outcome:
    completed: int
    running_at_restart: int
    moves: int
    timeouts: int
    seconds: float
    slowest_move_seconds: float
    """From the previous event to one of the bot's moves, the restart included."""


def trial(
    url: str,
    restart: Callable[[], None],
    decide: Callable[[Match], Action],
    challenge: Challenge,
    matches: int,
) -> Outcome:
    """Play the matches as a new bot, and call `restart` when they are two moves old on average."""
    with Client(url, "") as nobody:
        owner = nobody.sign_up("owner", "a long password")["token"]
    with Client(url, owner) as client:
        token = client.create_bot("example")["token"]
    decisions = count(1)
    restarts = []

    def decide_and_restart_once(match: Match) -> Action:
        if next(decisions) == 2 * matches:
            restarts.append((datetime.now(UTC), pool.submit(restart)))
        return decide(match)

    with Client(url, token) as client, ThreadPoolExecutor(1) as pool:
        started = time.monotonic()
        for _ in range(matches):
            client.create_match(**challenge)
        ended = Runner(decide_and_restart_once, url=url, token=token, matches=matches).run()
        [(restarted_at, restarting)] = restarts
        restarting.result()
        seconds = time.monotonic() - started
        logs = [list(client.events(match["id"])) for match in ended]
    waits = [
        (datetime.fromisoformat(event["at"]) - datetime.fromisoformat(before["at"])).total_seconds()
        for log in logs
        for before, event in pairwise(log)
        if event["by"] == "player"
    ]
    return Outcome(
        completed=sum(bool(match["result"] and match["result"]["reason"] == "completed") for match in ended),
        running_at_restart=sum(
            datetime.fromisoformat(str(match["ended_at"])) > restarted_at for match in ended
        ),
        moves=len(waits),
        timeouts=sum(event["by"] == "timeout" for log in logs for event in log),
        seconds=round(seconds, 1),
        slowest_move_seconds=round(max(waits), 1),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=50)
    parser.add_argument("--opponent", default="ai:easy")
    parser.add_argument("--move-seconds", type=int, default=20)
    parser.add_argument("--down-seconds", type=int, default=25)
    flags = parser.parse_args()
    challenge = Challenge(
        game="ninjato", seats=["me", flags.opponent], rated=True, clock={"move_seconds": flags.move_seconds}
    )
    # Nothing from the shell may lift the limits, or point the server at a database that matters.
    ignored = ("TATAMI_RATE_LIMITS", "DATABASE_URL", "CELERY_BROKER_URL")
    environment = {name: value for name, value in os.environ.items() if name not in ignored}
    with tempfile.TemporaryDirectory(prefix="tatami-bots-") as scratch, Path(scratch, "log").open("w") as log:
        Path(scratch).chmod(0o711)
        port = free_port()
        server = Part(
            "server", tatami("serve", "--port", port, "--data", Path(scratch, "data")), environment, log
        )
        url = f"http://{LOOPBACK}:{port}"

        def restart() -> None:
            stop([server], 60)
            time.sleep(flags.down_seconds)
            server.start()

        server.start()
        try:
            with Client(url, "", patience=120) as client:
                client.request("GET", "/games")
            outcome = trial(url, restart, heuristic_bot.decide, challenge, flags.matches)
        finally:
            stop([server], 60)
    print(outcome)
    sys.exit(outcome.timeouts > 0 or outcome.completed < flags.matches)


if __name__ == "__main__":
    main()

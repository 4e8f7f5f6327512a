"""The example bot plays many timed matches at once, under default limits, while the server restarts.

python -m benchmarks.bots [--matches 50] [--opponent ai:easy] [--move-seconds 20] [--down-seconds 25]
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

from tatami_client import Challenge, Client
from tatami_client.bots import heuristic_bot

from config.local.parts import Part, stop, tatami
from config.local.ports import LOOPBACK, free_port
from tests.rigs.bot_trial import trial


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

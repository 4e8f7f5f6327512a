"""One bot plays many matches at once, through a restart of the server."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count, pairwise

from tatami_client import Action, Challenge, Client, Match, Runner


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

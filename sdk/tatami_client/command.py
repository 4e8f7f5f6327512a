"""A command line for any bot."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from tatami_client.errors import TatamiError
from tatami_client.runner import Decide, run
from tatami_client.shapes import Challenge, Match, QueueRequest
from tatami_client.signing_in import kept_token, sign_in


def main(decide: Decide, argv: Sequence[str] | None = None, *, game: str = "ninjato") -> None:
    """Run a bot as the command line says. `game` is the default of `--game`."""
    flags = _parser(game).parse_args(argv)
    challenge = Challenge(game=flags.game, seats=["me", *(flags.challenge or [])], rated=flags.rated)
    queue = QueueRequest(game=flags.game, players=flags.players, rated=flags.rated, opponents=flags.queue)

    def accept(match: Match) -> bool:
        return bool(match["game"] == flags.game and not flags.decline)

    # Either signal unwinds the runner, which leaves the queue.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        run(
            decide,
            url=flags.url,
            token=_token(flags.url, flags.sign_in),
            accept=accept,
            challenge=None if flags.challenge is None else challenge,
            queue=queue if flags.queue else None,
            matches=flags.matches,
            at_once=flags.at_once,
            tournament=flags.tournament,
            history=flags.history,
        )
    except KeyboardInterrupt:
        print("Stopped. The bot takes its matches up again when it is next run.", file=sys.stderr)
    except (TatamiError, ValueError) as error:
        sys.exit(str(error))


def _token(url: str | None, afresh: bool) -> str:
    name = Path(sys.argv[0]).stem
    if not afresh and (token := os.environ.get("TATAMI_TOKEN") or kept_token(name, url)):
        return token
    if not (afresh or sys.stderr.isatty()):
        raise ValueError("A bot needs a token: set TATAMI_TOKEN, or run it once with --sign-in.")
    with sign_in(name, url, afresh=True) as client:
        return str(client.token)


def _parser(game: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Play on a Tatami server as TATAMI_TOKEN's account, or as one that you sign in."
    )
    add = parser.add_argument
    add("--url", help="the server (default: TATAMI_URL, else http://127.0.0.1:8000)")
    add("--sign-in", action="store_true", help="ask in the browser as whom to play, and remember it")
    add("--game", default=game, help="the game to seek, and to accept invitations to (default: %(default)s)")
    add("--challenge", nargs="*", metavar="SEAT", help="create matches with these seats: ai:easy, @ada, open")
    add("--queue", nargs="?", const="bots", choices=["bots", "humans", "any"], help="wait to be paired")
    add("--players", type=int, default=2, metavar="N", help="seats in a match from the queue (default: 2)")
    add("--tournament", metavar="ID", help="enter this tournament, by id or link, and stop when it is over")
    add("--rated", action="store_true", help="seek rated matches")
    add("--history", action="store_true", help="hand the bot each match's `events` so far")
    add("--decline", action="store_true", help="decline every invitation")
    add("--matches", type=int, metavar="N", help="stop after this many (default: never)")
    add("--at-once", type=int, default=50, metavar="N", help="the most matches at a time (default: 50)")
    return parser

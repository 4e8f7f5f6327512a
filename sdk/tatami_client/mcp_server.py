"""Let an LLM agent play on a Tatami server: an MCP server on standard input and output."""

import argparse
import inspect
import logging
import sys
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from typing import Any

from tatami_client.agent import READ_ONLY, Agent, Mistake
from tatami_client.client import Client
from tatami_client.errors import TatamiError
from tatami_client.signing_in import kept_token, sign_in

NAME = "tatami-mcp"
INSTRUCTIONS = """\
Play hidden-information board games. Call list_games and read_rules, then start_match or join_match.
Each answer shows the position and, on your turn, numbered choices: call act with its version and a number.
When it is not your turn, call wait. After the match, call read_review."""

_ADVICE = {
    "not_found": "Check the id with list_games or list_matches.",
    "invalid_request": "Correct that, and call again. list_games shows the games and their seats.",
    "match_not_finished": "Play it to its end first.",
    "match_not_open": "Call look if it is yours, or list_matches for another.",
    "match_not_running": "Call look to see how it stands.",
    "seat_taken": "Call list_matches for another table, or start_match.",
    "quota_exceeded": "Finish or resign some of the matches in list_matches.",
    "rate_limited": "Wait that long, and call again.",
    "unauthenticated": "Ask your user to run `tatami-mcp --sign-in`, or for a new TATAMI_TOKEN.",
    "unreachable": "Call look in a moment, to see whether anything was played.",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog=NAME,
        description=__doc__,
        epilog="It plays as TATAMI_TOKEN's account, else as the one from --sign-in, else as a new guest.",
    )
    parser.add_argument("--url", help="the server (default: TATAMI_URL, else http://127.0.0.1:8000)")
    parser.add_argument(
        "--edition",
        action="append",
        default=[],
        metavar="ID",
        help="an uploaded edition whose text you trust",
    )
    parser.add_argument(
        "--sign-in", action="store_true", help="ask in the browser as whom to play, remember it, and exit"
    )
    options = parser.parse_args()
    try:
        from mcp.server import MCPServer
        from mcp.server.mcpserver.exceptions import ToolError
        from mcp.types import ToolAnnotations
    except ImportError:
        sys.exit("tatami-mcp needs the `mcp` package: install tatami-client[mcp].")
    try:
        if options.sign_in:
            with sign_in(NAME, options.url, afresh=True) as client:
                print(f"From now on it plays as {client.me()['username']}.")
            return
        agent = Agent(_signed_in(options.url), options.edition)
    except (TatamiError, ValueError) as error:
        sys.exit(f"tatami-mcp: {error}")
    server = MCPServer(
        "tatami", version=version("tatami-client"), instructions=INSTRUCTIONS, log_level="WARNING"
    )
    logging.getLogger("httpx").setLevel(logging.WARNING)
    for name, method in inspect.getmembers(agent, inspect.ismethod):
        if not name.startswith("_"):
            hints = ToolAnnotations(read_only_hint=name in READ_ONLY, destructive_hint=name == "resign")
            server.tool(annotations=hints, structured_output=False)(_in_words(method, ToolError))
    server.run()


def _signed_in(url: str | None) -> Client:
    client = Client(url, patience=10)
    if client.token:
        return client
    with client:
        token = kept_token(NAME, url) or client.request("POST", "/accounts", {})["token"]
    return Client(url, token, patience=10)


def _in_words(tool: Callable[..., str], refusal: type[Exception]) -> Callable[..., str]:
    """The tool, with each refusal as a sentence that says how to go on."""

    @wraps(tool)
    def call(**arguments: Any) -> str:
        try:
            return tool(**arguments)
        except Mistake as mistake:
            raise refusal(str(mistake)) from None
        except TatamiError as error:
            raise refusal(f"{error.detail} {_ADVICE.get(error.code, '')}".rstrip()) from None

    return call

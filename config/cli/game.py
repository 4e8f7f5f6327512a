"""List the installed games, or check one against the laws that every game must keep."""

import argparse
import logging
import sys
import textwrap

from games.engine.errors import Invalid
from games.engine.strict import convert, parse_json


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami game", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("list", help="list the games, and say why any was left out")
    check = commands.add_parser("check", help="play a game at random, and say what in it must be mended")
    check.add_argument("game", metavar="ID")
    check.add_argument("--options", default="{}", help="the game's options, as JSON")
    arguments = parser.parse_args(argv)

    # The catalog logs what it leaves out as it is imported. Here that is said in its place.
    logging.getLogger("games.catalog").addHandler(logging.NullHandler())
    return _list() if arguments.command == "list" else _check(arguments.game, arguments.options)


def _list() -> int:
    from games.catalog import GAMES, LEFT_OUT

    for game in GAMES.values():
        print(f"{game.id:<20} {game.name}")
    for cause in LEFT_OUT.values():
        print(cause, file=sys.stderr)
    return int(bool(LEFT_OUT))


def _check(game_id: str, options_text: str) -> int:
    from games.catalog import GAMES, GROUP, LEFT_OUT
    from games.laws import check

    if game_id not in GAMES:
        advice = f"The games are {', '.join(GAMES)}. A package adds one by an entry point in `{GROUP}`."
        print(f"There is no game {game_id!r}. {advice}", *LEFT_OUT.values(), sep="\n", file=sys.stderr)
        return 1
    game = GAMES[game_id]
    try:
        options = parse_json(options_text)
        convert(options, game.options_type)
    except Invalid as fault:
        print(f"--options: {fault}", file=sys.stderr)
        return 2
    broken = 0
    for law, cases, fault_found in check(game, options):
        if fault_found:
            broken += 1
            print(f"BROKEN  {law}\n{textwrap.indent(fault_found, ' ' * 10)}", flush=True)
        else:
            print(f"ok      {law} ({f'{cases:,} cases' if cases else 'no case came up'})", flush=True)
    print(f"{game.name} breaks {broken} of the laws." if broken else f"{game.name} keeps every law.")
    return int(bool(broken))

"""Check an edition file, without a server."""

import argparse
import sys
from pathlib import Path

from config.terminal import printable
from games.catalog import GAMES
from games.engine.edition_files import read_any_edition, read_edition
from games.engine.errors import Invalid


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami edition", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    check = commands.add_parser("check", help="say whether a server would accept the file, and if not, why")
    check.add_argument("file", metavar="FILE", help="a TOML or JSON edition, or - for standard input")
    check.add_argument("--game", choices=list(GAMES), help="the game, if the file has no `game`")
    arguments = parser.parse_args(argv)

    try:
        raw = sys.stdin.buffer.read() if arguments.file == "-" else Path(arguments.file).read_bytes()
    except OSError as error:
        print(f"{arguments.file}: {error.strerror}", file=sys.stderr)
        return 2
    try:
        if arguments.game:
            edition = read_edition(raw, GAMES[arguments.game])
        else:
            edition = read_any_edition(raw, list(GAMES.values()))
    except Invalid as fault:
        print(f"{arguments.file}: {printable(str(fault))}", file=sys.stderr)
        return 1
    print(f"A valid edition of {edition.game.name}. Uploaded, its id will be {edition.id}.")
    return 0

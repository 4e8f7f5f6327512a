"""Print the OpenAPI document, or one game's, from which to generate a client."""

import argparse
import json
import os

import django

from games.catalog import GAMES


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami openapi", description=__doc__)
    parser.add_argument("game", nargs="?", choices=list(GAMES), help="by default, all of them")
    game = parser.parse_args(argv).game
    # The document is made from the code alone, but Django will not load without these.
    os.environ.setdefault("DATABASE_URL", "postgresql:///unused")
    os.environ.setdefault("TATAMI_SECRET_KEY", "unused")
    django.setup()
    from api.openapi.openapi import document

    print(json.dumps(document(GAMES[game] if game else None), indent=1))
    return 0

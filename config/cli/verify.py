"""Check exported matches: the seed, every draw, every action, every fact and the result."""

import argparse
import sys

from config.cli.documents import read_documents
from config.terminal import printable
from games.engine.chance import commitment
from games.engine.errors import Invalid
from games.record.verify import Verified, verify


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami verify", description=__doc__)
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="an export, or one on each line; - for stdin"
    )
    results = [_check_file(name) for name in parser.parse_args(argv).files]
    return 0 if all(results) else 1


def _check_file(name: str) -> bool:
    sound = True
    try:
        for where, document in read_documents(name):
            try:
                print(printable(f"{where}: {_verdict(verify(document))}"))
            except Invalid as fault:
                sound = _refuse(where, fault)
    except Invalid as fault:
        sound = _refuse(name, fault)
    return sound


def _refuse(where: str, fault: Invalid) -> bool:
    print(printable(f"{where}: NOT verified. {fault}"), file=sys.stderr)
    return False


def _verdict(verified: Verified) -> str:
    match = verified.lineage[0].match
    scores = match.result.scores if match.result else None
    ending = f"scores {', '.join(map(str, scores))}" if scores else "forfeited" if match.result else "aborted"
    chosen = " (its creator chose the seed)" if match.settings.seed_chosen else ""
    return (
        f"verified. {verified.ruleset.game.name}, {match.version} events, {ending}; "
        f"commitment {commitment(match.settings.seed)}{chosen}"
    )

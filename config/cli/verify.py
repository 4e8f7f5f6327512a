"""Check exported matches: the seed, every draw, every action, every fact, the result and the signature."""

import argparse
import sys

import httpx

from config.cli.documents import read_documents
from config.terminal import printable
from games.engine.chance import commitment
from games.engine.errors import Invalid
from games.record.events import Restored
from games.record.verify import Verified, verify


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami verify", description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE", help="one export or several; - for stdin")
    parser.add_argument(
        "--server", action="append", default=[], metavar="URL", help="fail unless signed by this server"
    )
    parser.add_argument(
        "--key", action="append", default=[], help="fail unless signed by this key; write it as --key=KEY"
    )
    options = parser.parse_args(argv)
    trusted = {key.strip().rstrip("="): "a key that you named" for key in options.key}
    for url in options.server:
        try:
            trusted |= dict.fromkeys(_keys_of(url), url)
        except Invalid as fault:
            print(printable(f"{url}: {fault}"), file=sys.stderr)
            return 2
    results = [_check_file(name, trusted) for name in options.files]
    return 0 if all(results) else 1


def _keys_of(url: str) -> list[str]:
    try:
        response = httpx.get(url.strip().rstrip("/#").removesuffix("/api/v1") + "/api/v1/server", timeout=30)
        keys = [str(key) for key in response.json()["signing_keys"]]
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Invalid(f"The server cannot be reached: {error}") from None
    except (LookupError, TypeError, ValueError):
        keys = []
    if not keys:
        raise Invalid("That is not the address of a Tatami server that signs its exports.")
    return keys


def _check_file(name: str, trusted: dict[str, str]) -> bool:
    """`trusted` says whose each key is. If it has any, an export must be signed by one."""
    sound = True
    try:
        for where, document in read_documents(name):
            try:
                verified = verify(document)
                print(printable(f"{where}: {_verdict(verified)}. {_signer(verified, trusted)}"))
            except Invalid as fault:
                sound = _refuse(where, fault)
    except Invalid as fault:
        sound = _refuse(name, fault)
    return sound


def _refuse(where: str, fault: Invalid) -> bool:
    print(printable(f"{where}: NOT verified. {fault}"), file=sys.stderr)
    return False


def _signer(verified: Verified, trusted: dict[str, str]) -> str:
    key = verified.signer
    if key in trusted:
        return f"Signed by {trusted[key]} ({key})."
    if key:
        said = f"Signed by an unknown signer, with the key {key}. Its names are unproven."
    elif any(log.match.settings.origin == "import" for log in verified.lineage):
        said = "Unsigned: it is an import, or was played on from one, so its names prove nothing."
    else:
        said = "Unsigned, so its names prove nothing."
    if trusted:
        raise Invalid(f"The game is sound, but no server or key that you named has signed it. {said}")
    return said


def _verdict(verified: Verified) -> str:
    match, events, _ = verified.lineage[0]
    scores = match.result.scores if match.result else None
    ending = f"scores {', '.join(map(str, scores))}" if scores else "forfeited" if match.result else "aborted"
    chosen = " (its creator chose the seed)" if match.settings.seed_chosen else ""
    restores = "".join(
        f"; restored from a backup at event {version}, with the new commitment {commitment(change.seed)}"
        for version, _, change in events
        if isinstance(change, Restored)
    )
    return (
        f"verified. {verified.ruleset.game.name}, {match.version} events, {ending}; "
        f"commitment {commitment(match.settings.seed)}{chosen}{restores}"
    )

"""Playing games again in a process that hashes strings otherwise, and so orders its sets otherwise."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

import msgspec

from games.catalog import GAMES
from games.engine.editions import bundled
from games.engine.game import Game
from games.laws.histories import History


class _Script(msgspec.Struct):
    edition: str
    seats: int
    options: Any
    seed: str
    choices: list[int]
    """The place of each action among the legal ones."""


def digest(history: History) -> str:
    moves = [(position.action, position.new) for position in history.positions]
    return hashlib.sha256(msgspec.json.encode(moves)).hexdigest()


def digests_elsewhere(histories: Sequence[History]) -> list[str]:
    """A game that is not installed cannot be found by another process, so it is played again in this one."""
    game, scripts = histories[0].game, msgspec.json.encode(list(map(_script, histories)))
    if GAMES.get(game.id) is not game:
        return _digests(game, scripts)
    hashing = {"PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"}
    command = [sys.executable, "-P", "-c", f"import {__name__} as here; here.main()", game.id]
    return (
        subprocess.check_output(command, input=scripts, env=os.environ | hashing)
        .decode()
        .split()[-len(histories) :]
    )


def main() -> None:
    print(*_digests(GAMES[sys.argv[1]], sys.stdin.buffer.read()))


def _script(history: History) -> _Script:
    legal = history.rules.legal_actions
    choices = [list(legal(at.before.state)).index(at.action) for at in history.positions if at.before]
    return _Script(history.edition.id, history.seats, history.options, history.seed, choices)


def _digests(game: Game, scripts: bytes) -> list[str]:
    digests = []
    for script in msgspec.json.decode(scripts, type=list[_Script]):
        history = History(bundled(game)[script.edition], script.seats, script.options, script.seed)
        for choice in script.choices:
            if choice < len(legal := history.rules.legal_actions(history.last.state)):
                history.play(legal[choice])
        digests.append(digest(history))
    return digests

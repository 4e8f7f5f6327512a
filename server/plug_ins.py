"""Time limits on the code of games that come from other packages, so that a loop in it costs one match."""

import copy
import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from events.time_limits import Overrun, within
from games.engine.game import Game
from games.engine.rules import AnyRules, Rules
from server import hurry

SECONDS = 1.0
"""Of processor time, for one call."""
SECONDS_OF = {"breakdown": 0.25, "appraise": 5.0, "check_edition": 5.0}
HURRIED_SECONDS = 0.01

_METHODS = [name for name in vars(Rules) if not name.startswith("_")]
_REMEMBERED = 10_000


def with_time_limits(game: Game) -> Game:
    """The AI's players and the review's engine have the limits of their jobs."""
    limiter = _Limiter(game.id)

    def rules(edition: Any, version: int) -> AnyRules:
        own: AnyRules = limiter.call("rules", game.rules, edition, version)
        # A copy, so that the game's calls to its own methods cost nothing more.
        limited = copy.copy(own)
        vars(limited).update({name: partial(limiter.call, name, getattr(own, name)) for name in _METHODS})
        return limited

    return replace(
        game,
        rules=rules,
        appraise=partial(limiter.call, "appraise", game.appraise),
        check_edition=partial(limiter.call, "check_edition", game.check_edition),
    )


class _Limiter:
    def __init__(self, game: str) -> None:
        self._game = game
        self._overran: dict[str, set[bytes]] = {}
        """By method, the arguments. Rules are pure, so each reader of that match would wait in vain."""

    def call(self, name: str, function: Callable[..., Any], *args: object) -> Any:
        seconds, known = SECONDS_OF.get(name, SECONDS), self._overran.get(name)
        if known and _fingerprint(args) in known:
            raise self._overrun(name, seconds)
        try:
            return within(HURRIED_SECONDS if hurry.is_on() else seconds, function, *args)
        except Overrun as overrun:
            hurry.give_way()
            if len(known or ()) < _REMEMBERED and (fingerprint := _fingerprint(args)):
                self._overran.setdefault(name, set()).add(fingerprint)
            raise self._overrun(name, seconds) from overrun

    def _overrun(self, name: str, seconds: float) -> Overrun:
        return Overrun(f"The game `{self._game}` took over {seconds} s of processor time in `{name}`.")


def _fingerprint(args: tuple[object, ...]) -> bytes | None:
    """None unless the arguments are plain data."""
    try:
        return hashlib.sha256(msgspec.msgpack.encode(args)).digest()
    except (TypeError, OverflowError, msgspec.EncodeError):
        return None

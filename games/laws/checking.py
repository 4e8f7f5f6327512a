"""Running the laws, and turning whatever goes wrong into advice."""

import traceback
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from games.ai.defaults import with_defaults
from games.engine.game import Game
from games.laws import play, players, secrecy, words
from games.laws.sample import Broken, Sample

Law: TypeAlias = Callable[[Sample], Iterator[None]]
"""Yields once for each case that it has checked, or raises `Broken`. Its docstring states it."""

LAWS: tuple[Law, ...] = (*play.LAWS, *secrecy.LAWS, *words.LAWS, *players.LAWS)

_FRAMES_SHOWN = 3


class Verdict(NamedTuple):
    law: str
    cases: int
    """How many held. None may have come up: a game without secrets has none to keep."""
    fault: str | None
    """What went wrong and how to mend it, if the law is broken."""


def check(game: Game, options: Mapping[str, Any] | None = None) -> Iterator[Verdict]:
    """A verdict on each law, from seeded random games with each of the game's editions."""
    try:
        sample = Sample.at_random(with_defaults(game), dict(options or {}))
    except Exception as error:
        yield Verdict("The game can be played at random.", 0, _fault(error))
    else:
        yield from (judge(law, sample) for law in LAWS)


def judge(law: Law, sample: Sample) -> Verdict:
    cases, fault = 0, None
    try:
        for _ in law(sample):
            cases += 1
    except Exception as error:
        fault = _fault(error)
    return Verdict(law.__doc__ or law.__name__, cases, fault)


def _fault(error: Exception) -> str:
    if isinstance(error, Broken):
        return str(error)
    return "".join(traceback.format_exception(error, limit=-_FRAMES_SHOWN)).rstrip()

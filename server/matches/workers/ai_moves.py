"""Asking the AI for an action, so that a fault in it can never stop a match."""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.db import DatabaseError, InterfaceError

from events.jobs import FAULTS
from events.time_limits import within
from games.ai.turn import CPU_SECONDS, TIMEOUT_LEVEL, choose, choose_on_timeout, situation
from games.record.match import AnyMatch
from games.record.moves import blaming_the_game
from games.record.ruleset import Ruleset

logger = logging.getLogger(__name__)

TRIES = 3
"""After so many workers have failed at a decision, perhaps by dying of it, the AI is not asked again."""


def decide(match: AnyMatch, ruleset: Ruleset, facts: Callable[[], Iterable[Any]], attempts: int) -> Any:
    """For the AI that is to act, or else for the account whose time has run out."""
    position, game, level = match.playing(), ruleset.game, match.ai_level or TIMEOUT_LEVEL
    with blaming_the_game():
        known = situation(ruleset.rules, position.state, facts, match.seed, position.moves + 1)
    where = {"game": game.id, "match": match.id, "version": match.version}
    if attempts > TRIES:
        logger.error(
            "The %s AI's turn failed %d times; playing a legal action", level, attempts - 1, extra=where
        )
        return known.legal[attempts % len(known.legal)]
    try:
        think = partial(choose, game, level) if match.ai_level else partial(choose_on_timeout, game)
        action = within(CPU_SECONDS[level], think, known)
        if action not in known.legal:
            raise ValueError("The AI chose an action that is not legal.")
    except (DatabaseError, InterfaceError):
        raise
    except FAULTS:
        logger.exception("The %s AI failed; playing a legal action", level, extra=where)
        return known.rng.choice(known.legal)
    return action

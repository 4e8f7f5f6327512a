"""A seat's best few actions, as the medium AI values them from what that seat knows."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from games.ai.turn import in_drawn_order, situation
from games.engine.errors import Invalid
from games.record import moves
from games.record.match import AnyMatch
from games.record.ruleset import Ruleset
from games.record.views import Asked, Reader
from games.refusal import Refusal
from server.matches.reads import access, queries
from server.matches.storage import log

HINTS = 5

Hints: TypeAlias = tuple[int, Sequence[tuple[Any, float]]]
"""The match's version, and actions with their values."""


def now(match_id: str, account: str, asked: Asked = None) -> Hints:
    """For the account that is to act."""
    match, ruleset, *_ = queries.visible(match_id, Reader(account))
    moves.require_seat(match, account)
    moves.require_running(match)
    if match.rated:
        raise Refusal("forbidden", "There are no hints in a rated match.", reason="no_hints_when_rated")
    if match.settings.tournament_id:
        raise Refusal("forbidden", "There are no hints in a tournament.", reason="no_hints_in_tournament")
    moves.require_turn(match, account)
    if asked not in (None, match.to_act):
        raise Refusal(
            "forbidden",
            f"Hints are for the seat to act, which is {match.to_act}.",
            reason="hint_not_yours",
            params={"to_act": match.to_act},
        )
    return _best(match, ruleset, lambda: log.replay(match_id, match.version).facts())


def at(match_id: str, reader: Reader, version: int) -> Hints:
    """At any version of an ended match, for anyone who may read it."""
    today = queries.visible(match_id, reader).match
    if not today.ended and version == today.version and reader.account:
        return now(match_id, reader.account, reader.asked)
    access.require_ended(today)
    if version > today.version:
        raise Invalid(
            f"The match's latest version is {today.version}.",
            "at",
            reason="version_ahead",
            params={"latest": today.version},
        )
    past = log.replay(match_id, version)
    position = past.match.position
    if position is None or position.active is None:
        raise Invalid(
            f"No seat was to act at version {version}.",
            "at",
            reason="no_decision_at_version",
            params={"version": version},
        )
    if reader.asked not in (None, "all", position.active):
        raise Refusal(
            "forbidden",
            f"Hints are for the seat to act, which is {position.active}.",
            reason="hint_not_yours",
            params={"to_act": position.active},
        )
    return _best(past.match, past.ruleset, past.facts)


def _best(match: AnyMatch, ruleset: Ruleset, facts: Callable[[], Iterable[Any]]) -> Hints:
    position = match.playing()
    known = situation(ruleset.rules, position.state, facts, match.seed, position.moves + 1)
    return match.version, ruleset.game.appraise(in_drawn_order(known))[:HINTS]

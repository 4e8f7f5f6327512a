"""Telling the accounts in a match of an invitation, of their turn and of the end."""

from collections.abc import Sequence

from events.followers import Follower
from events.order import Recorded
from events.sql import query
from games.record.events import TYPES
from games.record.match import AnyMatch
from server.matches.storage import checkpoints, log, snapshots
from server.notices import outbox

_LISTENED_TO = """
SELECT id FROM snapshot s WHERE id = ANY(%s) AND EXISTS (
    SELECT FROM destination WHERE account_id = ANY(s.accounts) AND disabled_reason IS NULL AND events <> '{}'
)"""


def notices_of(before: AnyMatch | None, match: AnyMatch) -> list[outbox.Notice]:
    """What one event means for the match's accounts."""
    if match.ended:
        return [(account, "finished") for account in match.accounts]
    if before is None:
        return [(account, "invited") for account in match.accounts if match.invitations_of(account)]
    # After a restore, a player may believe that they have moved already.
    asked_anew = (match.decider, match.epoch) != (before.decider, before.epoch)
    return [(match.decider, "your_turn")] if match.decider and asked_anew else []


def _tell(event: Recorded) -> None:
    today, ruleset, *_ = snapshots.load(log.match_of(event))

    def at(version: int) -> AnyMatch:
        return today if version == today.version else checkpoints.at(ruleset, today.id, version)[0]

    if notices := notices_of(at(event.version - 1) if event.version > 1 else None, at(event.version)):
        outbox.record(today.id, event.version, notices, event.at)


def _with_listeners(events: Sequence[Recorded]) -> list[Recorded]:
    heard = {match_id for (match_id,) in query(_LISTENED_TO, (list(set(map(log.match_of, events))),))}
    return [event for event in events if log.match_of(event) in heard]


Follower("notices", log.MATCHES, set(TYPES.values()) - {"joined", "left"}, _tell, narrow=_with_listeners)

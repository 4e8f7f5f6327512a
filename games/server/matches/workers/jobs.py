"""What a worker does with a claim: play an AI turn, or enforce a deadline.

Either does nothing if the match has moved on, so it may run twice, late, or beside a rival.
"""

from collections.abc import Iterator
from typing import Any

from games.record import leaving, moves, seating
from games.record.draft import Draft
from games.record.events import Acted
from games.server.matches.storage import commits, heartbeat, log, snapshots
from games.server.matches.workers import ai_moves, counters
from games.server.matches.workers.claims import Claim


def play_turn(claim: Claim) -> None:
    loaded = snapshots.load(claim.match)
    match, level = loaded.match, loaded.match.ai_level
    if match.version != claim.version or level is None:
        return
    action = ai_moves.decide(match, loaded.ruleset, level, lambda: _facts(loaded.draft()), claim.attempts)
    # The next seat's clock starts when the thinking has ended.
    draft = loaded._replace(moment=loaded.moment._replace(at=heartbeat.now())).draft()
    moves.act(draft, action, "ai")
    if commits.save(loaded, draft):
        counters.add("moves:ai")


def enforce_deadline(claim: Claim) -> None:
    loaded = snapshots.load(claim.match)
    if loaded.match.version != claim.version:
        return
    draft = loaded.draft()
    seating.expire(draft)
    leaving.time_out(
        draft,
        lambda match: ai_moves.decide(match, draft.ruleset, "easy", lambda: _facts(draft), claim.attempts),
    )
    due = loaded.match.due
    if draft.events and commits.save(loaded, draft) and due is not None:
        counters.add("moves:timeout", sum(isinstance(event.change, Acted) for event in draft.events))
        counters.add_lateness((heartbeat.now() - loaded.moment.calendar(due)).total_seconds())


def _facts(draft: Draft) -> Iterator[Any]:
    stored = draft.match.version - len(draft.events)
    return log.replay(draft.match.id, stored).extend(draft.events).facts()

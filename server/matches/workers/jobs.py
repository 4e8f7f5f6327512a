"""A match's jobs: playing an AI turn, and enforcing a deadline. The match's snapshot says which is due."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from typing import Any

from events import jobs
from events.jobs import Claim, Job
from events.sql import query
from games.catalog import GAMES
from games.record import leaving, moves, seating
from games.record.draft import Draft
from games.record.events import Acted
from server.matches.storage import commits, log, service_time, snapshots
from server.matches.storage.snapshots import Loaded
from server.matches.workers import ai_moves, counters

_HOLD_SECONDS = 5.0

# A match whose game is not installed waits for a process that has it. A lease that runs out too soon wastes
# work and harms nothing, since only one result can be stored.
_job = partial(Job, table="snapshot", only=lambda: ("game = ANY(%s)", [list(GAMES)]))
_turns = partial(
    _job,
    at_once=True,
    clock=lambda: service_time.present().service_time,
    order="cardinality(accounts) = 0, due",
)
DEADLINE = _job(
    "deadline",
    "quick",
    lease_seconds=3,
    urgent=True,
    clock=lambda: service_time.confirmed_until().service_time,
)
QUICK_TURN = _turns("quick", "quick", lease_seconds=2)
SEARCH_TURN = _turns("search", "search", lease_seconds=10)


def _on_its_match(work: Callable[[Loaded, int], None]) -> jobs.Handler:
    """`work` gets the match and the number of attempts, unless the match has moved on since the claim."""

    def handle(claim: Claim) -> None:
        loaded = snapshots.load(claim.id)
        if loaded.match.version == claim.version:
            try:
                work(loaded, claim.attempts)
            except moves.GameError as error:
                commits.abort_for(error, loaded)

    return handle


@QUICK_TURN.handler
@SEARCH_TURN.handler
@_on_its_match
def play_turn(loaded: Loaded, attempts: int) -> None:
    if loaded.match.ai_level is None:
        return
    action = ai_moves.decide(loaded.match, loaded.ruleset, lambda: _facts(loaded.draft()), attempts)
    # The next seat's clock starts when the thinking has ended.
    draft = loaded._replace(moment=loaded.moment._replace(at=service_time.now())).draft()
    moves.act(draft, action, "ai")
    if commits.save(loaded, draft):
        counters.add("moves:ai")


@DEADLINE.handler
@_on_its_match
def enforce_deadline(loaded: Loaded, attempts: int) -> None:
    draft = loaded.draft()
    seating.expire(draft)
    leaving.time_out(
        draft, lambda match: ai_moves.decide(match, draft.ruleset, lambda: _facts(draft), attempts)
    )
    due = loaded.match.due
    if draft.events and commits.save(loaded, draft) and due is not None:
        counters.add("moves:timeout", sum(isinstance(event.change, Acted) for event in draft.events))
        counters.add_lateness((service_time.now() - loaded.moment.calendar(due)).total_seconds())


@jobs.every(_HOLD_SECONDS)
def hold_deadlines_of_absent_games() -> None:
    """Put off enforcing a deadline for as long as nobody could move, because the game is not installed."""
    present = service_time.present()
    query(
        "UPDATE snapshot SET leased_until = %(hold)s + greatest("
        " leased_until, %(now)s + greatest(due - %(time)s, 0) * interval '1 millisecond')"
        " WHERE id = ANY(ARRAY(SELECT id FROM snapshot"
        "  WHERE work = 'deadline' AND game <> ALL(%(games)s) FOR UPDATE SKIP LOCKED))",
        {
            "hold": timedelta(seconds=_HOLD_SECONDS),
            "now": present.at,
            "time": present.service_time,
            "games": list(GAMES),
        },
    )


def _facts(draft: Draft) -> Iterator[Any]:
    stored = draft.match.version - len(draft.events)
    return log.replay(draft.match.id, stored).extend(draft.events).facts()

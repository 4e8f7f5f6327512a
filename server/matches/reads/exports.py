"""Ended matches on their way out, one or many."""

import msgspec

from events import replica
from games.record import signatures
from games.record.events import Event
from games.record.export import Export, Log, export
from games.record.views import Reader
from games.refusal import Refusal
from server.accounts.keys import signing
from server.matches.reads import access, listing, queries
from server.matches.reads.filters import Filters
from server.matches.storage import endings, log, snapshots


def one(match_id: str, reader: Reader) -> Export:
    access.require_ended(queries.visible(match_id, reader).match)
    return _export(match_id)


def require_ending(number: int, check: str) -> None:
    """Refuse a cursor that does not lie in this server's history. A stored one may have no check."""
    here = endings.check_of(number)
    if number and (here is None or check not in ("", here)):
        raise Refusal(
            "cursor_lost",
            "That cursor is from another server, or from a history that a restore has discarded."
            " Start again without it.",
        )


def batch(account: str | None, filters: Filters, after: int, limit: int) -> list[tuple[int, str, Export]]:
    """Each export after the number of its ending, and that ending's check."""
    return [
        (number, endings.check_of(number) or "", _export(match_id))
        for number, match_id in listing.ended(account, filters, after, limit)
    ]


@replica.allowed()
def _export(match_id: str) -> Export:
    # Its own snapshot spares folding the match. A parent has none at the fork.
    match, ruleset, _, moment = snapshots.load(match_id)
    created = Event(1, match.created_at, match.settings)
    logs = [(match, [created, *log.read(ruleset.game, match_id, 1, match.version)])]
    while fork := logs[-1][0].settings.fork:
        parent = log.replay(fork.match, fork.at)
        logs.append((parent.match, parent.events))
    lineage = [
        Log(each, events, snapshots.with_accounts(each, ruleset, moment, queries.named_in(events)).people)
        for each, events in logs
    ]
    made = export(ruleset, lineage)
    # The server vouches only for what it saw played.
    if all(each.match.settings.origin != "import" for each in lineage):
        made.signature = signatures.sign(msgspec.structs.asdict(made), signing.private_key())
    return made

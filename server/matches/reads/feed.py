"""What streams and long polls read. Many readers of one match are served by one load."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec

from events.sql import query
from games.catalog import GAMES
from games.record.views import Reader
from games.refusal import Refusal
from server.accounts.tokens import still_valid
from server.matches.reads import access, queries
from server.matches.storage import snapshots
from server.matches.storage.snapshots import Loaded


class FeedRequest(NamedTuple):
    reader: Reader
    token: str | None
    after: int | None = None
    """The version after which events are wanted, if they are."""
    as_left: bool = False
    """Whether a private match that the reader has left is wanted as they left it."""
    labels: bool = False


class Update(NamedTuple):
    version: int
    epoch: str
    ended: bool
    to_act: bool
    """Whether the reader's account is."""
    seated: bool
    """Whether the reader's account has a seat or an invitation."""
    events: Sequence[tuple[int, bytes]]
    match: bytes


class Membership(NamedTuple):
    account: str
    match: str
    version: int
    ended_at: datetime | None


def current(match_id: str, want: FeedRequest) -> Update:
    return _update(snapshots.load(match_id), want)


def updates(match_id: str, wants: Sequence[FeedRequest]) -> list[Update | Refusal]:
    """An answer for each want. Permission is checked anew, since a seat or a token can be given up."""
    loaded = snapshots.load(match_id)
    tokens = {want.token for want in wants if want.token}
    valid = still_valid(tokens) if tokens else set()
    shared: dict[FeedRequest, Update | Refusal] = {}
    answers: dict[FeedRequest, Update | Refusal] = {}
    for asked in set(wants):
        want = asked
        if want.token and want.token not in valid:
            answers[asked] = Refusal(
                "unauthenticated", "The token is no longer valid.", reason="token_revoked"
            )
            continue
        # All who have no part in a match that anyone may see are shown the same, but for a bot's owner.
        private = loaded.match.settings.visibility == "private"
        personal = private or want.as_left or isinstance(want.reader.asked, int)
        stranger = not (personal or access.is_party(loaded.match, want.reader.account))
        want = want._replace(
            token=None, reader=want.reader._replace(account=None) if stranger else want.reader
        )
        if want not in shared:
            try:
                shared[want] = _update(loaded, want)
            except Refusal as refusal:
                shared[want] = refusal
        answers[asked] = shared[want]
    return [answers[want] for want in wants]


def _update(loaded: Loaded, want: FeedRequest) -> Update:
    reader, after = want.reader, want.after
    if want.as_left and reader.account in loaded.match.former:
        loaded = queries.as_left(loaded, reader.account)
    else:
        access.require_readable(loaded.match, reader.account, reader.invite)
    match = loaded.match
    shown = queries.show(loaded, reader)
    events = [] if after is None else queries.events_between(loaded, reader, after, match.version)
    return Update(
        version=match.version,
        epoch=match.epoch,
        ended=match.ended,
        to_act=match.decider is not None and match.decider == reader.account,
        seated=reader.account in match.accounts,
        events=[(event.version, msgspec.json.encode(event)) for event in events],
        match=msgspec.json.encode(queries.labelled(shown) if want.labels else shown),
    )


def versions(match_ids: Collection[str]) -> list[tuple[str, int]]:
    rows = query("SELECT id, version FROM snapshot WHERE id = ANY(%s)", (list(match_ids),))
    return [(match_id, version) for match_id, version in rows]


def matches_of(accounts: Collection[str], ended_since: datetime) -> list[Membership]:
    """Each match that seats or invites one of the accounts, unless it ended before then."""
    rows = query(
        "SELECT p.account, s.id, s.version, p.ended_at"
        " FROM participant p JOIN snapshot s ON s.id = p.match_id"
        " WHERE p.account = ANY(%s) AND (p.ended_at IS NULL OR p.ended_at >= %s)"
        " AND (p.seated OR p.invited) AND s.game = ANY(%s) ORDER BY p.listed_at",
        (list(accounts), ended_since, list(GAMES)),
    )
    return [Membership(*row) for row in rows]

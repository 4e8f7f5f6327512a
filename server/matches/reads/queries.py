"""Reading one match. What leaves this module has been through the outbound filter."""

from collections.abc import Collection, Sequence

from events import replica
from events.sql import query
from games.catalog import GAMES
from games.engine.errors import Invalid
from games.record.events import Aborted, Event, Joined, Left
from games.record.ruleset import ruleset_of
from games.record.views import EventView, Extra, Lens, MatchView, Reader, with_labels
from server import hurry
from server.matches.reads import access
from server.matches.storage import checkpoints, editions, log, snapshots
from server.matches.storage.snapshots import Loaded

_FEW_EVENTS = 8
_PLAYERS_EVENTS, _PLAYERS_POSITIONS = 200, 40
"""A client reads a page of the log before it shows the table, and then the positions since its last move."""
_SHORT_REPLAY = 1000


def visible(match_id: str, reader: Reader) -> Loaded:
    loaded = snapshots.load(match_id)
    access.require_readable(loaded.match, reader.account, reader.invite)
    return loaded


def show(loaded: Loaded, reader: Reader) -> MatchView:
    match, moment = loaded.match, loaded.moment
    # A successor's id would let a spectator into a match that nobody has shown them.
    successor = successor_of(match.id) if match.ended and reader.account in match.accounts else None
    return _lens(loaded, reader, ()).match(match, moment, moment.at, successor)


def labelled(match: MatchView) -> MatchView:
    game = GAMES[match.game]
    edition = editions.find(game, match.edition)
    assert edition is not None
    return with_labels(match, ruleset_of(edition, match.rules_version).rules)


def as_left(loaded: Loaded, account: str | None) -> Loaded:
    """Whoever gave up a seat in a private match may know it only as it was when they did."""
    match = loaded.match
    if access.is_visible(match, account) or account not in match.former:
        return loaded
    return snapshots.with_accounts(
        log.replay(match.id, match.former[account]).match, loaded.ruleset, loaded.moment
    )


def read(match_id: str, reader: Reader, at: int | None = None) -> MatchView:
    loaded = visible(match_id, reader)
    today = loaded.match
    if at is None or at == today.version:
        return show(loaded, reader)
    access.with_bot_seats(today, reader).check(today)
    if at > today.version:
        raise Invalid(
            f"The match's latest version is {today.version}.",
            "at",
            reason="version_ahead",
            params={"latest": today.version},
        )
    hurry.give_way()
    with replica.allowed(today.ended):
        past, event = checkpoints.at(loaded.ruleset, match_id, at)
    if others := set(past.accounts).difference(loaded.people):
        loaded = snapshots.with_accounts(today, loaded.ruleset, loaded.moment, others)
    return _lens(loaded, reader, [event]).match(past, event.moment, loaded.moment.at)


def events(
    match_id: str, reader: Reader, after: int, limit: int, include: Collection[Extra] = ()
) -> tuple[list[EventView], bool]:
    """Up to `limit` events, and whether there are more."""
    loaded = visible(match_id, reader)
    until = min(after + limit, loaded.match.version)
    # A short read stays in the players' lane, which must not wait for a replica.
    with replica.allowed(loaded.match.ended and until - after > _FEW_EVENTS):
        return events_between(loaded, reader, after, until, include), until < loaded.match.version


def events_between(
    loaded: Loaded, reader: Reader, after: int, until: int, include: Collection[Extra] = ()
) -> list[EventView]:
    match = loaded.match
    if not _is_quick(loaded, reader, until - after, bool(include)):
        hurry.give_way()
    page = log.read(loaded.ruleset.game, match.id, after, until) if after < until else []
    lens = _lens(loaded, reader, page)
    if not (page and (include or lens.needs_past())):
        return [lens.event(event) for event in page]
    if len(page) == 1:
        # What a stream wants after nearly every move.
        then = match if until == match.version else checkpoints.at(loaded.ruleset, match.id, until)[0]
        return [lens.event(page[0], then, include)]
    replay = log.replay(match.id, page[0].version)
    shown = [lens.event(page[0], replay.match, include)]
    for event in page[1:]:
        replay.add(event)
        shown.append(lens.event(event, replay.match, include))
    return shown


def _is_quick(loaded: Loaded, reader: Reader, count: int, positions: bool) -> bool:
    """Whether reading so many events is brief, or is what a player must do in order to move."""
    match = loaded.match
    seats = len(match.seats_of(reader.account))
    positions = positions or (seats > 1 and reader.asked is None)
    if positions and match.version > _SHORT_REPLAY:
        return False
    if seats and not match.ended:
        return count <= (_PLAYERS_POSITIONS if positions else _PLAYERS_EVENTS)
    return count <= _FEW_EVENTS


def successor_of(match_id: str) -> str | None:
    """The match's latest rematch. Any before it was aborted."""
    rows = query(
        "SELECT id FROM listing WHERE rematch_of = %s ORDER BY status = 'aborted', listed_at DESC",
        (match_id,),
    )
    return str(rows[0][0]) if rows else None


def named_in(events: Sequence[Event]) -> set[str]:
    """The accounts that these events name, some of which may have no seat now."""
    changes = (event.change for event in events)
    return {
        change.account for change in changes if isinstance(change, Joined | Left | Aborted) and change.account
    }


def _lens(loaded: Loaded, reader: Reader, events: Sequence[Event]) -> Lens:
    if others := named_in(events).difference(loaded.people):
        loaded = snapshots.with_accounts(loaded.match, loaded.ruleset, loaded.moment, others)
    return Lens(loaded.match, loaded.ruleset, loaded.people, access.with_bot_seats(loaded.match, reader))

"""Loading matches as they are now, with the names and the time that showing or changing them needs."""

import zlib
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import msgspec

from events.sql import query
from games.catalog import GAMES, installed
from games.engine.game import Game
from games.engine.shapes import shape_of
from games.record.draft import Draft
from games.record.events import Created
from games.record.match import AnyMatch, Match
from games.record.moments import Moment
from games.record.names import Hidden, People, Person
from games.record.ruleset import Ruleset
from games.refusal import Refusal
from games.server.accounts import names
from games.server.matches.models import Label
from games.server.matches.storage import heartbeat, log
from games.server.matches.storage.editions import ruleset_for

_MEANING = 1
"""Raise this when a field of `Match` or of a game's state keeps its type but changes its meaning."""

_ACCOUNT = f"ARRAY[a.id, {names.SHOWN_SQL}, a.kind, a.has_webhooks::text]"
_LOAD = f"""
SELECT s.id, s.game, s.version, s.layout, s.body, h.at, h.downtime,
       ARRAY(SELECT {_ACCOUNT} FROM account a WHERE a.id = ANY(s.accounts))
FROM snapshot s LEFT JOIN heartbeat h ON h.name = '{heartbeat.SERVICE}' WHERE s.id = """


class Loaded(NamedTuple):
    match: AnyMatch
    ruleset: Ruleset
    people: People
    subscribed: frozenset[str]
    """Those of its accounts that have webhooks."""
    moment: Moment

    def draft(self) -> Draft:
        settings = self.match.settings
        return Draft(self.match, self.ruleset, self.moment, lambda: inherited_facts(settings))


def not_found() -> Refusal:
    return Refusal("not_found", "There is no such match, or it is private.")


def load(match_id: str) -> Loaded:
    asked = heartbeat.now()
    rows = query(_LOAD + "%s", (match_id,))
    if not rows:
        raise not_found()
    return _loaded(rows[0], asked)


def load_many(match_ids: Sequence[str]) -> list[Loaded]:
    """In the order given, without any that is unknown or whose game is not installed."""
    asked = heartbeat.now()
    found = {row[0]: row for row in query(_LOAD + "ANY(%s)", (list(match_ids),)) if row[1] in GAMES}
    return [_loaded(found[match_id], asked) for match_id in match_ids if match_id in found]


def loader(match_ids: Collection[str]) -> Callable[[str], Loaded]:
    """Reads these matches at once, and gives a `load` for them that fails only for the one at fault."""
    asked = heartbeat.now()
    found = {row[0]: row for row in query(_LOAD + "ANY(%s)", ([i for i in match_ids if i.isprintable()],))}

    def load(match_id: str) -> Loaded:
        if match_id not in found:
            raise not_found()
        return _loaded(found[match_id], asked)

    return load


def with_accounts(match: AnyMatch, ruleset: Ruleset, moment: Moment, others: Collection[str] = ()) -> Loaded:
    """A match from elsewhere than its snapshot, with the people in its seats and any `others`."""
    ids = [*match.accounts, *others]
    rows = query(f"SELECT {_ACCOUNT} FROM account a WHERE a.id = ANY(%s)", (ids,))
    return Loaded(match, ruleset, *_people(match, ids, [row for (row,) in rows]), moment)


def inherited_facts(settings: Created) -> Iterable[Any]:
    return log.replay(settings.fork.match, settings.fork.at).facts() if settings.fork else ()


def encode(match: AnyMatch) -> bytes:
    return msgspec.msgpack.encode(match)


def decode(game: Game, stored_layout: int, body: bytes) -> AnyMatch | None:
    """None for a snapshot that another release wrote, or that is damaged."""
    try:
        return _decoder(game).decode(body) if stored_layout == layout(game) else None
    except msgspec.DecodeError:
        return None


@cache
def layout(game: Game) -> int:
    """A fingerprint of the snapshot's shape, so that no release misreads another's."""
    return zlib.crc32(msgspec.json.encode([_MEANING, shape_of(_match_type(game))]))


def _match_type(game: Game) -> Any:
    generic: Any = Match
    return generic[game.state_type]


@cache
def _decoder(game: Game) -> msgspec.msgpack.Decoder[AnyMatch]:
    return msgspec.msgpack.Decoder(_match_type(game))


def _loaded(row: tuple[Any, ...], asked: datetime) -> Loaded:
    match_id, game, version, stored_layout, body, beat, downtime, accounts = row
    match = decode(installed(game), stored_layout, body) or log.replay(match_id, version).match
    people, subscribed = _people(match, match.accounts, accounts)
    return Loaded(
        match, ruleset_for(match.settings), people, subscribed, heartbeat.moment(asked, beat, downtime)
    )


def _people(match: AnyMatch, ids: Sequence[str], accounts: Sequence[Any]) -> tuple[People, frozenset[str]]:
    if match.settings.origin == "import":
        labels: Iterable[Any] = Label.objects.filter(id__in=ids).values_list(
            "id", "name", names.unless_suspended("name"), "kind"
        )
        shown = {label: (Person if name == own else Hidden)(name, kind) for label, own, name, kind in labels}
        return shown, frozenset()
    people = {account: Person(name, kind) for account, name, kind, _ in accounts}
    return people, frozenset(account for account, _, _, subscribed in accounts if subscribed == "true")

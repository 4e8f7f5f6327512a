"""Loading matches as they are now, with the names and the time that showing or changing them needs."""

import zlib
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import msgspec

from events.batching import batched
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
from server.accounts import names
from server.matches.models import Label
from server.matches.storage import log, service_time
from server.matches.storage.editions import ruleset_for

_MEANING = 1
"""Raise this when a field of `Match` or of a game's state keeps its type but changes its meaning."""

_NICKNAMES = "(SELECT n.names::text FROM nicknames n WHERE n.account = a.id AND n.match = s.id)"
_ACCOUNT = f"ARRAY[a.id, {names.SHOWN_SQL}, a.kind, {_NICKNAMES}]"
"""The account `a`, as the match `s` shows it."""
_LOAD = f"""
SELECT s.id, s.game, s.version, s.layout, s.body, {service_time.BEAT_AND_DOWNTIME},
       ARRAY(SELECT {_ACCOUNT} FROM account a WHERE a.id = ANY(s.accounts))
FROM snapshot s WHERE s.id = ANY(%s)"""


class Loaded(NamedTuple):
    match: AnyMatch
    ruleset: Ruleset
    people: People
    moment: Moment

    def draft(self) -> Draft:
        settings = self.match.settings
        return Draft(self.match, self.ruleset, self.moment, lambda: inherited_facts(settings))


def not_found() -> Refusal:
    return Refusal("not_found", "There is no such match, or it is private.", reason="no_such_match")


def load(match_id: str) -> Loaded:
    if (row := _row(match_id)) is None:
        raise not_found()
    return _loaded(*row)


def load_many(match_ids: Sequence[str]) -> list[Loaded]:
    """In the order given, without any that is unknown or whose game is not installed."""
    return [_loaded(*row) for row in _rows(list(match_ids)) if row and row[1] in GAMES]


def with_accounts(match: AnyMatch, ruleset: Ruleset, moment: Moment, others: Collection[str] = ()) -> Loaded:
    """A match from elsewhere than its snapshot, with the people in its seats and any `others`."""
    ids = [*match.accounts, *others]
    rows = query(
        f"SELECT {_ACCOUNT} FROM account a, (SELECT %s::text) s (id) WHERE a.id = ANY(%s)", (match.id, ids)
    )
    return Loaded(match, ruleset, _people(match, ids, [row for (row,) in rows]), moment)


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


def _rows(match_ids: list[str]) -> list[tuple[Any, ...] | None]:
    asked = service_time.now()
    found = {row[0]: (*row, asked) for row in query(_LOAD, (match_ids,))}
    return [found.get(match_id) for match_id in match_ids]


_row = batched(_rows)


def _loaded(
    match_id: str,
    game: str,
    version: int,
    stored_layout: int,
    body: bytes,
    beat: datetime | None,
    downtime: int,
    accounts: Sequence[Any],
    asked: datetime,
) -> Loaded:
    match = decode(installed(game), stored_layout, body) or log.replay(match_id, version).match
    people = _people(match, match.accounts, accounts)
    return Loaded(match, ruleset_for(match.settings), people, service_time.moment(asked, beat, downtime))


def _people(match: AnyMatch, ids: Sequence[str], accounts: Sequence[Any]) -> People:
    if match.settings.origin != "import":
        return {
            account: Person(name, kind, msgspec.json.decode(nicknames) if nicknames else ())
            for account, name, kind, nicknames in accounts
        }
    labels: Iterable[Any] = Label.objects.filter(id__in=ids).values_list(
        "id", "name", names.unless_suspended("name"), "kind"
    )
    return {label: (Person if name == own else Hidden)(name, kind) for label, own, name, kind in labels}

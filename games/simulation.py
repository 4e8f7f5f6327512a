"""A game to play forward with no server, for a bot that searches. docs/bot-tools.md describes it."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from os import PathLike
from pathlib import Path
from random import Random
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import inspect

from games.ai.turn import choose, situation
from games.catalog import game_named
from games.engine.chance import SeededChance
from games.engine.declaration import members
from games.engine.edition_files import read_edition
from games.engine.editions import STANDARD, Edition, bundled
from games.engine.errors import Invalid
from games.engine.game import Game, Level
from games.engine.rules import Step, Viewer
from games.engine.steps import IllegalAction, begin
from games.engine.strict import convert
from games.record.ruleset import Ruleset, ruleset_of
from games.review.engines import engine_for

__all__ = ["IllegalAction", "Simulation"]

Json: TypeAlias = dict[str, Any]
EditionSource: TypeAlias = str | PathLike[str] | Mapping[str, Any] | Edition
"""The id of an edition that ships with the game, an edition's file, or its data as the API gives it."""

_Past: TypeAlias = "tuple[_Past, Sequence[Any]] | None"
"""The facts of the last move, after the past before it. Positions share what they have in common."""

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode


class Simulation:
    """One position, with every secret and every later draw settled. It never changes."""

    __slots__ = ("_draws", "_legal", "_past", "_state", "_table", "_witness")

    def __init__(self, table: "_Table", state: Any, draws: "_Draws", past: _Past, witness: Viewer) -> None:
        """Use `new` or `from_match`. `witness` is the viewer who knows `past`, or None if nobody does."""
        self._past = past
        self._witness = witness
        self._table = table
        self._state = state
        self._draws = draws
        self._legal = [*table.rules.legal_actions(state)]

    @classmethod
    def new(
        cls,
        game: str,
        seats: int,
        seed: str | int | None = None,
        options: Mapping[str, Any] | None = None,
        edition: EditionSource | None = None,
    ) -> "Simulation":
        """A game at its first decision. A seed gives the draws of a server's match with that seed."""
        found = game_named(game)
        ruleset = ruleset_of(_edition(found, edition or STANDARD), found.rules_version)
        table = _table(ruleset, seats, _encode(options or {}))
        draws = _QuickDraws(random.getrandbits(64)) if seed is None else _SeededDraws(str(seed), 0)
        step = begin(table.rules, seats, table.options, draws)
        return cls(table, step.state, draws, (None, step.facts), "all")

    @classmethod
    def from_match(
        cls,
        match: Mapping[str, Any],
        events: Iterable[Mapping[str, Any]] = (),
        rng: Random | None = None,
        edition: EditionSource | None = None,
    ) -> "Simulation":
        """A running match as the API shows it. `rng` invents what its viewer cannot see, and later draws.

        With the match's `events`, from the first, the invention also fits what the viewer saw earlier.
        By default they are those that the match itself carries, if any.
        """
        _check(match, _Match, "match")
        if match["status"] != "running":
            raise Invalid(f"The match is {match['status']}, and only a running one can be played on.")
        if "state" not in match:
            raise Invalid("The match has no `state`, as in a list of matches. Read it by its id.")
        ruleset, rng = _ruleset(match, edition), rng or Random(random.getrandbits(64))
        game, rules = ruleset.game, ruleset.rules
        table = _table(ruleset, len(match["seats"]), _encode(match["options"]))
        events = list(events) or match.get("events", [])
        _check(events, list[_Event], "events")
        if events := [event for event in events if event["version"] <= match["version"]]:
            facts = _facts_in_force(events, match["version"])
            seen = _typed(facts, _list_of(game.fact_type), "A fact in `events` is")
        else:
            seen = [rules.redact(fact, match["viewer"]) for fact in _facts_before_any_draw(table)]
        state = rules.determinize(_typed(match["state"], game.view_type, "The match's `state` is"), seen, rng)
        witness = match["viewer"] if events else None
        return cls(table, state, _QuickDraws(rng.getrandbits(64)), (None, seen), witness)

    @property
    def to_act(self) -> int | None:
        """None once the game is over."""
        return self._table.rules.active(self._state)

    @property
    def legal_actions(self) -> list[Json]:
        actions: list[Json] = self._table.plain_actions(self._legal)
        return actions

    @property
    def result(self) -> Json | None:
        """As a match's `result`: None until the game is over."""
        result = self._table.rules.result(self._state)
        return None if result is None else {**_plain(result), "reason": "completed"}

    def view(self, seat: Viewer) -> Any:
        """The `state` that a seat is shown; a spectator with None, and every secret with `"all"`."""
        if seat not in (None, "all") and seat not in range(self._table.seats):
            raise Invalid(f"There is no seat {seat!r}: this game has 0 to {self._table.seats - 1}.")
        return _plain(self._table.rules.view(self._state, seat))

    def step(self, action: Mapping[str, Any]) -> "Simulation":
        """The position after an action of the seat to act, or `IllegalAction`."""
        table = self._table
        rules = table.rules
        try:
            typed = table.decode_action(_encode(action))
        except (msgspec.MsgspecError, TypeError) as error:
            raise IllegalAction(f"{action!r} is no action of this game: {error}") from None
        if typed not in self._legal and (typed := rules.canonical(typed)) not in self._legal:
            raise IllegalAction(f"{action!r} is not among the legal actions.")
        draws = self._draws.of_next_move()
        step = Step(rules.evolve, self._state, draws)
        rules.decide(step, typed)
        return Simulation(table, step.state, draws, (self._past, step.facts), self._witness)

    def evaluate(self) -> list[float]:
        """By seat, what the game's review engine expects from here. Higher is better."""
        table = self._table
        # An engine remembers all that it has judged, so none is kept.
        engine = engine_for(table.ruleset.game, table.rules, table.seats)
        return [float(value) for value in engine.prospects(self._state)]

    def choose(self, level: Level) -> Json:
        """What an AI level would play for the seat to act, from what that seat knows."""
        table, seat = self._table, self.to_act
        game = table.ruleset.game
        if level not in game.players:
            raise Invalid(f"{game.name} has no {level} AI. Its levels are {', '.join(game.players)}.")
        if seat is None:
            raise Invalid("The game is over, so there is nothing to choose.")
        facts = self._facts if self._witness in (seat, "all") else lambda: _facts_before_any_draw(table)
        seed, move = self._draws.place
        action: Json = _plain(choose(game, level, situation(table.rules, self._state, facts, seed, move + 1)))
        return action

    def __eq__(self, other: object) -> bool:
        """Equal positions have the same settings, state and later draws, however they were reached."""
        return self._key() == other._key() if isinstance(other, Simulation) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        stored = msgspec.msgpack.encode(self._state), msgspec.msgpack.encode(self._facts())
        return _unpickled, (self._table, *stored, self._draws, self._witness)

    def _key(self) -> tuple[object, ...]:
        return self._table.key, self._draws.place, msgspec.msgpack.encode(self._state, order="deterministic")

    def _facts(self) -> list[Any]:
        moves, past = [], self._past
        while past:
            past, facts = past
            moves.append(facts)
        return [fact for facts in reversed(moves) for fact in facts]


def _unpickled(table: "_Table", state: bytes, facts: bytes, draws: "_Draws", witness: Viewer) -> Simulation:
    game, decode = table.ruleset.game, msgspec.msgpack.decode
    past = None, decode(facts, type=_list_of(game.fact_type))
    return Simulation(table, decode(state, type=game.state_type), draws, past, witness)


class _Match(msgspec.Struct):
    """What is read of a match, besides its `state`."""

    game: str
    edition: str
    rules_version: Annotated[int, msgspec.Meta(ge=1)]
    options: dict[str, Any]
    seats: list[Any]
    status: str
    version: int
    viewer: Viewer


class _Event(msgspec.Struct):
    version: int
    type: str
    facts: list[Any]


def _check(value: Any, kind: Any, name: str) -> None:
    try:
        convert(value, kind)
    except Invalid as fault:
        raise fault.under(name) from None


class _Table:
    """What all games with the same settings share."""

    def __init__(self, ruleset: Ruleset, seats: int, options: bytes) -> None:
        kind = ruleset.game.action_type
        self.ruleset = ruleset
        self.rules = ruleset.rules
        self.seats = seats
        self.options = ruleset.options(ruleset.check(seats, _decode(options)))
        self.decode_action = _decoder(kind).decode
        self.plain_actions: Callable[[Any], Any] = msgspec.to_builtins if _is_flat(kind) else _plain
        self.key = ruleset.edition.hash, ruleset.version, seats, _encode(self.options)

    def __reduce__(self) -> tuple[Any, ...]:
        edition = self.ruleset.edition
        source = edition.id if edition.id in bundled(edition.game) else edition.data
        return _unpickled_table, (edition.game.id, source, *self.key[1:])


_table = lru_cache(maxsize=64)(_Table)


def _unpickled_table(game: str, edition: EditionSource, version: int, seats: int, options: bytes) -> _Table:
    return _table(ruleset_of(_edition(game_named(game), edition), version), seats, options)


class _SeededDraws(SeededChance):
    """A server's draws."""

    __slots__ = ()

    def of_next_move(self) -> "_SeededDraws":
        return _SeededDraws(self._seed, self._move + 1)

    @property
    def place(self) -> tuple[str, int]:
        """The seed and the move from which all later draws follow."""
        return self._seed, self._move

    def __reduce__(self) -> tuple[Any, ...]:
        return _SeededDraws, self.place


class _QuickDraws:
    """Knuth's 64-bit linear congruential generator. Unlike a `Random`, it costs nothing to copy."""

    __slots__ = ("_number",)

    def __init__(self, number: int) -> None:
        self._number = number

    def pick(self, pile: str, size: int) -> int:
        self._number = number = (self._number * 6364136223846793005 + 1442695040888963407) & (2**64 - 1)
        return number * size >> 64

    def of_next_move(self) -> "_QuickDraws":
        return _QuickDraws(self._number)

    @property
    def place(self) -> tuple[str, int]:
        """As for a seed, with a move that no seeded game is at."""
        return str(self._number), -1

    def __reduce__(self) -> tuple[Any, ...]:
        return _QuickDraws, (self._number,)


_Draws: TypeAlias = _SeededDraws | _QuickDraws


def _plain(value: Any) -> Any:
    """What a client reads: lists for tuples, and text for keys."""
    return _decode(_encode(value))


def _is_flat(action_type: Any) -> bool:
    """Whether actions hold only single values, for which `to_builtins` is a quicker `_plain`."""
    single = (inspect.BoolType, inspect.IntType, inspect.LiteralType, inspect.NoneType, inspect.StrType)

    def is_single(kind: inspect.Type) -> bool:
        kind = kind.type if isinstance(kind, inspect.Metadata) else kind
        return (
            all(map(is_single, kind.types)) if isinstance(kind, inspect.UnionType) else type(kind) in single
        )

    return all(
        is_single(field.type) for each in members(action_type) for field in getattr(each, "fields", ())
    )


@lru_cache(maxsize=64)
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def _list_of(kind: Any) -> Any:
    return list[kind]


def _typed(value: Any, kind: Any, subject: str) -> Any:
    try:
        return _decoder(kind).decode(_encode(value))
    except msgspec.ValidationError as error:
        raise Invalid(f"{subject} not as the API gives it: {error}.") from None


def _ruleset(match: Mapping[str, Any], source: EditionSource | None) -> Ruleset:
    game, wanted = game_named(match["game"]), match["edition"]
    if source is None and wanted not in bundled(game):
        raise Invalid(f"The match uses the edition {wanted}. Pass its data or its file as `edition`.")
    edition = _edition(game, source or wanted)
    if wanted != edition.id and edition.hash != getattr(bundled(game).get(wanted), "hash", None):
        raise Invalid(f"The match uses the edition {wanted}, and `edition` is {edition.id}.")
    if match["rules_version"] > game.rules_version:
        raise Invalid(f"The match has rules version {match['rules_version']}, which needs a later release.")
    return ruleset_of(edition, match["rules_version"])


def _edition(game: Game, source: EditionSource) -> Edition:
    if isinstance(source, Edition):
        return source
    if isinstance(source, Mapping):
        return _read(_encode(source), game)
    if isinstance(source, str) and source in bundled(game):
        return bundled(game)[source]
    try:
        return _read(Path(source).read_bytes(), game)
    except OSError as error:
        known = ", ".join(bundled(game))
        raise Invalid(f"The edition {source} is none of {known}, nor a file: {error.strerror}.") from None


# A search names the same edition for every game that it invents.
_read = lru_cache(maxsize=16)(read_edition)


def _facts_in_force(events: Sequence[Mapping[str, Any]], version: int) -> list[Any]:
    if [event["version"] for event in events] != list(range(1, version + 1)):
        raise Invalid(f"`events` must hold every event from version 1 to {version}, in order.")
    undone = {event.get("undoes") for event in events if event["type"] == "undone"}
    return [fact for event in events if event["version"] not in undone for fact in event["facts"]]


class _FirstDraw(Exception):
    pass


class _NoChance:
    def pick(self, pile: str, size: int) -> int:
        raise _FirstDraw


def _facts_before_any_draw(table: _Table) -> list[Any]:
    """Every match with these settings began with them, so they are known without its events."""
    rules = table.rules
    step = Step(rules.evolve, rules.initial(table.seats, table.options), _NoChance())
    with suppress(_FirstDraw):
        rules.set_up(step)
    return step.facts

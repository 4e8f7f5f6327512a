"""A game to play forward with no server, for a bot that searches. docs/simulation.md describes it."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

import msgspec
from msgspec import inspect

from games.catalog import game_named
from games.engine.chance import SeededChance
from games.engine.declaration import members
from games.engine.edition_files import read_edition
from games.engine.editions import STANDARD, Edition, bundled
from games.engine.errors import Invalid
from games.engine.game import Game
from games.engine.rules import Step, Viewer
from games.engine.steps import IllegalAction, begin
from games.record.ruleset import Ruleset, ruleset_of

__all__ = ["IllegalAction", "Simulation"]

Json: TypeAlias = dict[str, Any]
EditionSource: TypeAlias = str | PathLike[str] | Mapping[str, Any] | Edition
"""The id of an edition that ships with the game, an edition's file, or its data as the API gives it."""

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode


class Simulation:
    """One position, with every secret and every later draw settled. It never changes."""

    __slots__ = ("_draws", "_legal", "_state", "_table")

    def __init__(self, table: "_Table", state: Any, draws: "_Draws") -> None:
        """Use `new` or `from_match`."""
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
        return cls(table, begin(table.rules, seats, table.options, draws).state, draws)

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
        """
        if match["status"] != "running":
            raise Invalid(f"The match is {match['status']}, and only a running one can be played on.")
        if "state" not in match:
            raise Invalid("The match has no `state`, as in a list of matches. Read it by its id.")
        ruleset, rng = _ruleset(match, edition), rng or Random(random.getrandbits(64))
        game, rules = ruleset.game, ruleset.rules
        table = _table(ruleset, len(match["seats"]), _encode(match["options"]))
        if events := [event for event in events if event["version"] <= match["version"]]:
            seen = [_typed(fact, game.fact_type) for fact in _facts_in_force(events, match["version"])]
        else:
            seen = [rules.redact(fact, match["viewer"]) for fact in _facts_before_any_draw(table)]
        state = rules.determinize(_typed(match["state"], game.view_type), seen, rng)
        return cls(table, state, _QuickDraws(rng.getrandbits(64)))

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
        return Simulation(table, step.state, draws)


class _Table:
    """What all games with the same settings share."""

    def __init__(self, ruleset: Ruleset, seats: int, options: bytes) -> None:
        kind = ruleset.game.action_type
        self.rules = ruleset.rules
        self.seats = seats
        self.options = ruleset.options(ruleset.check(seats, _decode(options)))
        self.decode_action = _decoder(kind).decode
        self.plain_actions: Callable[[Any], Any] = msgspec.to_builtins if _is_flat(kind) else _plain


_table = lru_cache(maxsize=64)(_Table)


class _SeededDraws(SeededChance):
    """A server's draws."""

    __slots__ = ()

    def of_next_move(self) -> "_SeededDraws":
        return _SeededDraws(self._seed, self._move + 1)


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


def _typed(value: Any, kind: Any) -> Any:
    return _decoder(kind).decode(_encode(value))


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
    undone = {event["undoes"] for event in events if event["type"] == "undone"}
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

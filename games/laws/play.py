"""A match must be playable to its end, storable, and the same when it is read back."""

from collections.abc import Iterator
from random import Random
from typing import Any

import msgspec
from msgspec.json import encode

from games.engine.chance import RandomChance
from games.engine.errors import Invalid
from games.engine.rules import Rules
from games.engine.steps import advance, fold
from games.engine.strict import convert
from games.laws import determinism
from games.laws.histories import LONGEST_GAME, History
from games.laws.sample import Broken, Sample, difference, named, spelled
from games.laws.twins import shown

_ACTIONS_TRIED = 40
_MOVES_PLAYED_ON = 10


def play_ends(sample: Sample) -> Iterator[None]:
    """A seat has something to do until the game ends with a result."""
    for history in sample.histories:
        rules = history.rules
        for position in history.positions:
            seat, where = rules.active(position.state), history.where(position)
            if seat is None:
                _check_result(history)
            elif seat not in range(history.seats):
                raise Broken(f"`active` gives {seat!r}.", "Return a seat from 0, or None at the end.", where)
            elif rules.result(position.state) is not None:
                raise Broken(f"Seat {seat} is to act, yet there is a result.", "Make `result` None.", where)
            elif not rules.legal_actions(position.state):
                raise Broken(f"Seat {seat} has no legal action.", "Let it pass, or end the game.", where)
        yield
    if all(history.rules.active(history.last.state) is not None for history in sample.histories):
        raise Broken(f"No random game ended within {LONGEST_GAME:,} moves.", "Add a rule that ends it.")


def _check_result(history: History) -> None:
    result, where = history.rules.result(history.last.state), history.where(history.last)
    if result is None:
        raise Broken("No seat is to act, yet `result` is None.", "Return a `Result` at the end.", where)
    seen, ranks = f"The result is {spelled(result)}.", list(result.ranks)
    if not len(result.scores) == len(ranks) == history.seats:
        raise Broken(seen, "Give one score and one rank for each seat.", where)
    if not all(type(score) is int for score in result.scores):
        raise Broken(seen, "Make each score an `int`.", where)
    if ranks != [1 + sum(other < rank for other in ranks) for rank in ranks]:
        raise Broken(seen, "Make each rank 1 more than the number of better seats, as in 1, 1, 3.", where)
    first = tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
    if tuple(result.winners) != first and (result.winners or history.game.competitive):
        raise Broken(seen, "The winners are the seats of rank 1; or none, if a team has lost.", where)


def out_seats_stay_out(sample: Sample) -> Iterator[None]:
    """A seat that is out stays out, is never to act, and does not beat a seat that is still in."""
    advice = "Make `is_out` true only from when the seat is eliminated for good."
    for history in sample.histories:
        rules, seats, before = history.rules, range(history.seats), set[int]()
        for position in history.positions:
            out, where = {n for n in seats if rules.is_out(position.state, n)}, history.where(position)
            if back := before - out:
                raise Broken(f"Seat {min(back)} was out, and is in again.", advice, where)
            if (seat := rules.active(position.state)) in out:
                raise Broken(f"Seat {seat} is out, yet it is to act.", advice, where)
            result = rules.result(position.state)
            if result and sample.game.competitive and len(out) < len(seats) and out & set(result.winners):
                raise Broken(f"Seat {min(out & set(result.winners))} is out, yet it wins.", advice, where)
            if before := out:
                yield


def safe_actions_are_legal(sample: Sample) -> Iterator[None]:
    """The safe action for a timeout is a legal one."""
    for history, position, seat in sample.decisions(500):
        rules = history.rules
        legal = rules.legal_actions(position.state)
        if (action := rules.safe_action(rules.view(position.state, seat), legal)) is not None:
            if action not in legal:
                advice = "Make `safe_action` return one of `legal`, or None."
                raise Broken(f"The safe action is {action!r}.", advice, history.where(position))
            yield


def states_are_storable(sample: Sample) -> Iterator[None]:
    """A state never changes once it is made, and survives storage."""
    for history, position in sample.positions():
        if msgspec.msgpack.encode(position.state) != position.stored:
            raise Broken(
                "A state was changed by a later move.",
                "Make `evolve` return a new state, and leave the one that it is given alone.",
                history.where(position),
            )
        _read_back(
            position.state, sample.game.state_type, "state_type", history.where(position), msgspec.msgpack
        )
        yield


def facts_fold(sample: Sample) -> Iterator[None]:
    """The stored facts fold to the state that was played."""
    game = sample.game
    for history in sample.histories:
        # As in another process, which has only the facts.
        rules = game.rules(history.edition.cards, game.rules_version)
        state = rules.initial(history.seats, history.options)
        for position in history.positions:
            where = history.where(position)
            facts = [_read_back(fact, game.fact_type, "fact_type", where) for fact in position.new]
            state = fold(rules, state, facts)
            if state != position.state:
                raise Broken(
                    f"After {spelled(facts)}, the replayed state and the played one differ "
                    f"{difference(state, position.state)}.",
                    "Change the state only by `step.emit`, and let `evolve` use only its state and its fact.",
                    where,
                )
            yield


def actions_are_accepted(sample: Sample) -> Iterator[None]:
    """Each legal action is listed once, and can be sent back as it is listed."""
    rng = Random(0)
    for history, position, _ in sample.decisions(500):
        rules, where = history.rules, history.where(position)
        legal = list(rules.legal_actions(position.state))
        if len(set(map(encode, legal))) < len(legal):
            twice = next(action for action in legal if legal.count(action) > 1)
            raise Broken(f"{spelled(twice)} is listed twice.", "Mend `legal_actions`.", where)
        for action in rng.sample(legal, min(len(legal), _ACTIONS_TRIED)):
            try:
                received = rules.canonical(
                    convert(msgspec.json.decode(encode(action)), sample.game.action_type)
                )
            except Invalid as fault:
                raise Broken(f"{spelled(action)} is refused: {fault}", "Mend `action_type`.", where) from None
            if received != action:
                raise Broken(
                    f"A legal action and what a client sends back differ {difference(action, received)}.",
                    "List each action as `action_type` declares it, and as `canonical` spells it.",
                    where,
                )
            advance(rules, position.state, received, RandomChance(rng))
            yield


def shown_values_fit(sample: Sample) -> Iterator[None]:
    """Views, redacted facts and redacted actions fit their declared types."""
    game = sample.game
    for history, position in sample.positions(500):
        rules, where = history.rules, history.where(position)
        for viewer in history.viewers:
            _read_back(rules.view(position.state, viewer), game.view_type, "view_type", where)
            for fact in shown(rules, position.new, viewer):
                _read_back(fact, game.fact_type, "fact_type", where)
            if position.seat is not None:
                action = rules.redact_action(position.action, position.seat, viewer)
                _read_back(action, game.action_type, "action_type", where)
            yield


def invented_states_fit(sample: Sample) -> Iterator[None]:
    """A state invented from a view gives that view, and can be played on."""
    rng = Random(0)
    for history, position, seat in sample.decisions(300):
        rules, where = history.rules, history.where(position)
        view = rules.view(position.state, seat)
        advice = "Make `determinize` keep all that the view shows, and invent a value for all that it hides."
        if type(rules).determinize is Rules.determinize and view != position.state:
            raise Broken(
                "The view is not the whole state, and the AI has no way to fill it in.", advice, where
            )
        state = rules.determinize(view, shown(rules, position.facts, seat), rng)
        if (again := rules.view(state, seat)) != view:
            seen = (
                f"The view of {named(seat)} and that of the invented state differ {difference(view, again)}."
            )
            raise Broken(seen, advice, where)
        true, invented = (
            (rules.active(each), list(rules.legal_actions(each))) for each in (position.state, state)
        )
        if true != invented:
            raise Broken("The invented state has another seat to act, or other legal actions.", advice, where)
        for _ in range(_MOVES_PLAYED_ON):
            if rules.active(state) is not None:
                state = advance(rules, state, rng.choice(rules.legal_actions(state)), RandomChance(rng)).state
        yield


def seeds_repeat(sample: Sample) -> Iterator[None]:
    """A seed gives the same game every time, and in every process."""
    histories = sample.histories[: 1 + 2000 // len(sample.histories[0].positions)]
    for history, digest in zip(histories, determinism.digests_elsewhere(histories), strict=True):
        if digest != determinism.digest(history):
            raise Broken(
                "The same seed and choices gave other facts, or listed the legal actions in another order.",
                "Draw only with `step.chance`, read no clock, and sort a set before going through it.",
                history.where(history.last),
            )
        yield


def _read_back(value: Any, kind: Any, name: str, where: str, codec: Any = msgspec.json) -> Any:
    advice = (
        f"Make `{name}` declare what is there: `| None` for a value that may be hidden, a tuple for a tuple."
    )
    try:
        read = codec.decode(codec.encode(value), type=kind)
    except msgspec.ValidationError as error:
        raise Broken(f"{spelled(value)} cannot be read back: {error}.", advice, where) from None
    if read != value:
        raise Broken(f"A value and what is read back differ {difference(value, read)}.", advice, where)
    return read


LAWS = (
    play_ends,
    out_seats_stay_out,
    safe_actions_are_legal,
    states_are_storable,
    facts_fold,
    actions_are_accepted,
    shown_values_fit,
    invented_states_fit,
    seeds_repeat,
)

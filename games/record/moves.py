"""Making a game action, and taking one back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from games.engine.chance import SeededChance
from games.engine.steps import IllegalAction, play
from games.record import outcomes
from games.record.draft import Draft
from games.record.events import Acted, Actor, Finished, Undone
from games.record.match import AnyMatch, Position
from games.record.moments import Moment
from games.refusal import Refusal

UNDOS_PER_SEAT = 100


class GameError(Exception):
    """A game's own code failed where its match has no other way to go on."""


@contextmanager
def blaming_the_game() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (Exception, SystemExit) as error:
        raise GameError(f"The game's rules raised {type(error).__name__}.") from error


def require_seat(match: AnyMatch, account: str) -> None:
    if not match.seats_of(account):
        raise Refusal("forbidden", "You hold no seat in this match.")


def require_running(match: AnyMatch) -> None:
    if match.status != "running":
        raise Refusal("match_not_running", f"The match is {match.status}.")


def require_version(match: AnyMatch, version: int) -> None:
    if version != match.version:
        detail = f"The match is at version {match.version}, not {version}. Read it again and decide anew."
        raise Refusal("stale_version", detail, version=match.version)


def require_turn(match: AnyMatch, account: str) -> None:
    if match.decider != account:
        whose = "The AI plays your seat now" if match.to_act in match.seats_of(account) else None
        raise Refusal("not_your_turn", f"{whose or f'Seat {match.to_act} is to act'}.")


def act(draft: Draft, action: Any, by: Actor) -> None:
    """Make a canonical action for the seat to act. A player, the AI and a timeout all come here."""
    match, rules = draft.match, draft.ruleset.rules
    position = match.playing()
    assert position.active is not None
    with blaming_the_game():
        try:
            step = play(rules, position.state, action, SeededChance(match.settings.seed, position.moves + 1))
        except IllegalAction:
            spelled = msgspec.json.encode(action).decode()[:300]
            raise Refusal(
                "illegal_action", f"{spelled} is not among the legal actions of seat {position.active}."
            ) from None
        draft.add(Acted(position.active, by, action, tuple(step.facts), _bank_left(draft)))
        if result := rules.result(step.state):
            draft.add(Finished(outcomes.completed(draft.match, result, draft.ruleset.game.competitive)))


def undo_obstacle(match: AnyMatch, account: str | None, moment: Moment) -> str | None:
    """Why the account cannot undo now, or None if it can."""
    last = match.position.last if match.position else None
    if match.settings.rated:
        return "Nothing can be undone in a rated match."
    if match.settings.tournament_id:
        return "Nothing can be undone in a tournament."
    if last is None or last.by != "player" or match.seats[last.seat].account != account:
        return "The last action in force is not one that you made."
    if match.to_act != last.seat or not match.decider:
        return "The seat that made the last action is no longer to act."
    if last.revealed:
        return "The last action drew or turned up a card."
    if match.seats[last.seat].undos >= UNDOS_PER_SEAT:
        return f"This seat has used its {UNDOS_PER_SEAT} undos."
    if last.due is not None and last.due <= moment.service_time:
        return "The deadline under which the last action was made has passed."
    return None


def undo(draft: Draft, account: str | None, earlier: Position[Any] | None) -> None:
    if obstacle := undo_obstacle(draft.match, account, draft.moment):
        raise Refusal("cannot_undo", obstacle)
    last = draft.match.playing().last
    assert last is not None
    draft.add(Undone(last.seat, last.version), earlier)


def _bank_left(draft: Draft) -> int | None:
    match = draft.match
    clock, position = match.settings.clock, match.playing()
    if clock is None or match.decider is None or position.active is None:
        return None
    return clock.bank_after(position.asked, position.banks[position.active], draft.moment.service_time)

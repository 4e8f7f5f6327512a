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
        raise Refusal("forbidden", "You hold no seat in this match.", reason="not_seated")


def require_running(match: AnyMatch) -> None:
    if match.status != "running":
        raise Refusal("match_not_running", f"The match is {match.status}.", params={"status": match.status})


def require_epoch(match: AnyMatch, epoch: str | None) -> None:
    if epoch not in (None, match.epoch):
        raise Refusal(
            "stale_version",
            "That was meant for a history that a restore has discarded. Read the match again.",
            reason="history_rewound",
            version=match.version,
            params={"version": match.version},
        )


def require_version(match: AnyMatch, version: int) -> None:
    if version != match.version:
        detail = f"The match is at version {match.version}, not {version}. Read it again and decide anew."
        raise Refusal("stale_version", detail, version=match.version, params={"version": match.version})


def require_turn(match: AnyMatch, account: str) -> None:
    if match.decider != account:
        whose = "The AI plays your seat now" if match.to_act in match.seats_of(account) else None
        raise Refusal(
            "not_your_turn", f"{whose or f'Seat {match.to_act} is to act'}.", params={"to_act": match.to_act}
        )


def act(draft: Draft, action: Any, by: Actor) -> None:
    """Make a canonical action for the seat to act. A player, the AI and a timeout all come here."""
    match, rules = draft.match, draft.ruleset.rules
    position = match.playing()
    assert position.active is not None
    with blaming_the_game():
        try:
            step = play(rules, position.state, action, SeededChance(match.seed, position.moves + 1))
        except IllegalAction:
            spelled = msgspec.json.encode(action).decode()[:300]
            raise Refusal(
                "illegal_action",
                f"{spelled} is not among the legal actions of seat {position.active}.",
                params={"seat": position.active},
            ) from None
        draft.add(Acted(position.active, by, action, tuple(step.facts), _bank_left(draft)))
        if result := rules.result(step.state):
            draft.add(Finished(outcomes.completed(draft.match, result, draft.ruleset.game.competitive)))
        elif any(seat.left for seat in match.seats):
            # The action may have put a seat out.
            end_if_deserted(draft)


def end_if_deserted(draft: Draft) -> None:
    """End the match if no account, or only one rival, has neither left nor been put out of the game."""
    match, rules, competitive = draft.match, draft.ruleset.rules, draft.ruleset.game.competitive
    with blaming_the_game():
        out = [rules.is_out(match.playing().state, number) for number in range(len(match.seats))]
    still_in = [seat for seat, gone in zip(match.seats, out, strict=True) if not (gone or seat.left)]
    if not any(seat.account for seat in still_in) or (competitive and len(still_in) == 1):
        draft.add(Finished(outcomes.abandoned(match, out, competitive)))


def undo_obstacle(match: AnyMatch, account: str | None, moment: Moment) -> Refusal | None:
    """Why the account cannot undo now, or None if it can."""
    last = match.position.last if match.position else None
    if match.rated:
        return Refusal("cannot_undo", "Nothing can be undone in a rated match.", reason="undo_when_rated")
    if match.settings.tournament_id:
        return Refusal("cannot_undo", "Nothing can be undone in a tournament.", reason="undo_in_tournament")
    if last is None or last.by != "player" or match.seats[last.seat].account != account:
        return Refusal(
            "cannot_undo", "The last action in force is not one that you made.", reason="undo_not_yours"
        )
    if match.to_act != last.seat or not match.decider:
        return Refusal(
            "cannot_undo", "The seat that made the last action is no longer to act.", reason="undo_after_turn"
        )
    if last.revealed:
        return Refusal("cannot_undo", "The last action drew or turned up a card.", reason="undo_after_reveal")
    if match.seats[last.seat].undos >= UNDOS_PER_SEAT:
        return Refusal(
            "cannot_undo",
            f"This seat has used its {UNDOS_PER_SEAT} undos.",
            reason="undos_used_up",
            params={"most": UNDOS_PER_SEAT},
        )
    if last.due is not None and last.due <= moment.service_time:
        return Refusal(
            "cannot_undo",
            "The deadline under which the last action was made has passed.",
            reason="undo_after_deadline",
        )
    return None


def undo(draft: Draft, account: str | None, earlier: Position[Any] | None) -> None:
    if obstacle := undo_obstacle(draft.match, account, draft.moment):
        raise obstacle
    last = draft.match.playing().last
    assert last is not None
    draft.add(Undone(last.seat, last.version), earlier)


def _bank_left(draft: Draft) -> int | None:
    match = draft.match
    clock, position = match.settings.clock, match.playing()
    if clock is None or match.decider is None or position.active is None:
        return None
    return clock.bank_after(position.asked, position.banks[position.active], draft.moment.service_time)

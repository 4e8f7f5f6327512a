"""A game as it was played, from a match's events or from anywhere else."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.engine.game import Game
from games.engine.rules import AnyRules
from games.engine.steps import fold
from games.record.events import Acted, Actor, Event, Started, Undone
from games.record.match import AnyMatch
from games.record.ruleset import Ruleset


class PlayedAction(NamedTuple):
    action: Any
    facts: Sequence[Any]
    version: int = 0
    by: Actor = "player"


@dataclass(frozen=True)
class PlayedGame:
    """It need not have been played to the end."""

    game: Game
    rules: AnyRules
    seats: int
    options: Any
    opening: Sequence[Any]
    """The facts before the first action: the set-up, or all that a fork inherits."""
    actions: Sequence[PlayedAction]
    left: Mapping[int, int] = field(default_factory=dict)
    """The seats that resigned or forfeited, each with the version at which it did."""
    winners: Sequence[int] | None = None
    """Those of the match, which are not the rules' if a seat that had left came first."""

    def start(self) -> Any:
        return fold(self.rules, self.rules.initial(self.seats, self.options), self.opening)

    def steps(self) -> Iterator[tuple[Any, PlayedAction, Any]]:
        """Each action, between the true states before and after it."""
        before = self.start() if self.actions else None
        for played in self.actions:
            after = fold(self.rules, before, played.facts)
            yield before, played, after
            before = after


def played_in(ruleset: Ruleset, match: AnyMatch, events: Sequence[Event]) -> PlayedGame:
    """The match's own actions that were not undone."""
    opening: Sequence[Any] = ()
    actions = []
    for event in events:
        match event.change:
            case Started(facts=facts):
                opening = facts
            case Acted(action=action, facts=facts, by=by):
                actions.append(PlayedAction(action, facts, event.version, by))
            case Undone():
                actions.pop()
    return PlayedGame(
        game=ruleset.game,
        rules=ruleset.rules,
        seats=len(match.seats),
        options=ruleset.options(match.settings.options),
        opening=opening,
        actions=actions,
        left={number: seat.left for number, seat in enumerate(match.seats) if seat.left is not None},
        winners=match.result.winners if match.result else None,
    )

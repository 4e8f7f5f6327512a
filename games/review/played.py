"""A game as it was played, from a match's events or from anywhere else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.engine.game import Game
from games.engine.rules import AnyRules
from games.engine.steps import fold
from games.record.events import Acted, Actor, Started, Undone
from games.record.export import Log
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

    def start(self) -> Any:
        return fold(self.rules, self.rules.initial(self.seats, self.options), self.opening)

    def steps(self) -> Iterator[tuple[Any, PlayedAction, Any]]:
        """Each action, between the true states before and after it."""
        before = self.start() if self.actions else None
        for played in self.actions:
            after = fold(self.rules, before, played.facts)
            yield before, played, after
            before = after


def played_in(ruleset: Ruleset, log: Log) -> PlayedGame:
    """The match's own actions that were not undone."""
    opening: Sequence[Any] = ()
    actions = []
    for event in log.events:
        match event.change:
            case Started(facts=facts):
                opening = facts
            case Acted(action=action, facts=facts, by=by):
                actions.append(PlayedAction(action, facts, event.version, by))
            case Undone():
                actions.pop()
    options = ruleset.options(log.match.settings.options)
    return PlayedGame(ruleset.game, ruleset.rules, len(log.match.seats), options, opening, actions)

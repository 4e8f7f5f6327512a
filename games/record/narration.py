"""An event in sentences. They are made on reading, from facts that are already redacted."""

from collections.abc import Sequence
from typing import Any, assert_never

from games.record import events
from games.record.events import AbortReason, Event, Outcome
from games.record.match import AnyMatch
from games.record.names import People, labels, name_of, stand_in
from games.record.ruleset import Ruleset

_WHY_ABORTED: dict[AbortReason, str] = {
    "creator_left": "{} called it off",
    "declined": "{} declined to play",
    "expired": "its seats were not filled within a week",
    "resigned": "{} resigned before their first decision",
    "timed_out": "{} ran out of time before their first decision",
    "operator": "the server's operator ended it",
    "game_error": "the game's rules failed",
}


class Narrator:
    def __init__(self, match: AnyMatch, ruleset: Ruleset, people: People, reader: str | None = None) -> None:
        self._fork = match.settings.fork
        self._was_rated = match.settings.rated
        self._ruleset = ruleset
        self._people = people
        self._labels = labels(match, people, reader)
        self._left = [seat.left for seat in match.seats]

    def tell(self, event: Event, facts: Sequence[Any]) -> str:
        change, seat = event.change, self._labels[event.seat or 0]
        match change:
            case events.Acted():
                players = self._players_at(event.version)
                told = self._describe(facts, players) or f"{players[change.seat]} makes a choice."
                return f"Out of time, so played by the AI: {told}" if change.by == "timeout" else told
            case events.Created():
                return f"A match of {self._ruleset.game.name} is set up for {len(change.places)}."
            case events.Joined():
                return f"{name_of(change.account, self._people)} takes a seat."
            case events.Left():
                return f"{name_of(change.account, self._people)} gives up their seat."
            case events.Started() if self._fork:
                return f"Play goes on from move {self._fork.moves} of an earlier match."
            case events.Started():
                return f"The match begins. {self._describe(facts, self._labels)}".strip()
            case events.Undone():
                return f"{seat} takes back their last action."
            case events.Resigned():
                return f"{self._list(change.seats)} {'resigns' if len(change.seats) == 1 else 'resign'}."
            case events.Forfeited():
                return f"{seat} runs out of time and forfeits."
            case events.Finished():
                return self._ending(change.result)
            case events.Aborted():
                why = _WHY_ABORTED[change.reason].format(name_of(change.account, self._people))
                return f"The match is aborted: {why}."
            case events.Restored():
                unrated = " The match is no longer rated." if self._was_rated else ""
                return (
                    "The server was restored from a backup, and any later moves were lost."
                    f" Cards are drawn from a new seed.{unrated}"
                )
            case _:
                assert_never(change)

    def _players_at(self, version: int) -> list[str]:
        """Who plays each seat then: one that was left is played by the AI."""
        return [
            stand_in(label) if left and left < version else label
            for label, left in zip(self._labels, self._left, strict=True)
        ]

    def _describe(self, facts: Sequence[Any], players: Sequence[str]) -> str:
        describe = self._ruleset.rules.describe
        return " ".join(filter(None, (describe(fact, players) for fact in facts)))

    def _ending(self, result: Outcome) -> str:
        over = "The match is over" if result.reason == "completed" else "The match ends by forfeit"
        if not result.winners:
            return f"{over}, and nobody wins."
        return f"{over}: {self._list(result.winners)} {'wins' if len(result.winners) == 1 else 'win'}."

    def _list(self, seats: Sequence[int]) -> str:
        *others, last = (self._labels[seat] for seat in seats)
        return f"{', '.join(others)} and {last}" if others else last

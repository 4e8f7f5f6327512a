"""The game, cards and rules version that one match is played by."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from games.engine.editions import Edition
from games.engine.errors import Invalid
from games.engine.game import Game, Level
from games.engine.rules import AnyRules
from games.engine.strict import convert


class Ruleset(NamedTuple):
    game: Game
    edition: Edition
    version: int
    rules: AnyRules

    def options(self, given: dict[str, Any]) -> Any:
        """Stored options as the game's own type."""
        return convert(given, self.game.options_type)

    def check(self, seats: int, options: dict[str, Any]) -> dict[str, Any]:
        """The options with their defaults, if the game can be played with them and so many seats."""
        game = self.game
        if not game.min_seats <= seats <= game.max_seats:
            raise Invalid(
                f"{game.name} takes {game.min_seats} to {game.max_seats} seats, not {seats}.",
                "seats",
                reason="wrong_number_of_seats",
                params={"game": game.id, "least": game.min_seats, "most": game.max_seats, "given": seats},
            )
        try:
            typed = self.options(options)
            self.rules.check_options(typed)
        except Invalid as fault:
            raise fault.under("options") from None
        return dict(msgspec.json.decode(msgspec.json.encode(typed)))

    def check_levels(self, levels: Sequence[Level | None], field: str) -> None:
        """Refuse a seat for an AI level that the game does not have."""
        game = self.game
        for number, level in enumerate(levels):
            if level and level not in game.players:
                known = ", ".join(game.players)
                raise Invalid(
                    f"{game.name} has no {level} AI. Its levels are {known}.",
                    field,
                    number,
                    reason="no_such_level",
                    params={"game": game.id, "level": level},
                )


@lru_cache(maxsize=64)
def ruleset_of(edition: Edition, version: int) -> Ruleset:
    return Ruleset(edition.game, edition, version, edition.game.rules(edition.cards, version))

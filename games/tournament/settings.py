"""What an organizer decides about a tournament."""

from datetime import datetime, timedelta
from itertools import takewhile
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from games.catalog import game_named
from games.engine.errors import Invalid
from games.engine.game import Level
from games.record.clock import DAY, Clock
from games.record.settings import Visibility

Format: TypeAlias = Literal["round_robin", "knockout", "swiss"]

MOST_ENTRANTS = 256
MOST_MATCHES = 33_000
"""A single round robin of the most entrants just fits."""
MOST_NOTICE = timedelta(days=365)


class Pause(Struct, frozen=True, forbid_unknown_fields=True):
    """A round starts so long after the last result of the one before."""

    after_seconds: Annotated[int, Meta(ge=0, le=30 * DAY)]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    game: Annotated[str, Meta(description="A competitive game.")]
    format: Format
    seats: Annotated[int, Meta(ge=2, le=4, description="At each table. Only a Swiss has over two.")] = 2
    rounds: Annotated[int, Meta(ge=1, le=50, description="Only a Swiss may choose.")] | None = None
    matches_per_pairing: Annotated[int, Meta(ge=1, le=100)] = 1
    entrants: Literal["humans", "bots", "any"] = "humans"
    ai: Annotated[tuple[Level, ...], Meta(description="Levels of the AI that enter too.")] = ()
    clock: Clock = Clock(move_seconds=60)
    at_once: Annotated[int, Meta(ge=1, le=50, description="The most matches that a bot is in.")] = 4
    visibility: Visibility = "public"
    rated: bool = False
    starts_at: Annotated[datetime, Meta(tz=True)] | None = None
    round_start: Annotated[
        Pause | Literal["manual"] | None,
        Meta(description="Of a Swiss or a knockout. With null, each round follows the last at once."),
    ] = None

    def check(self, now: datetime) -> None:
        game = game_named(self.game)
        if not game.competitive:
            raise Invalid(
                f"{game.name} is co-operative, so it has no tournaments.",
                "game",
                reason="cooperative_tournament",
                params={"game": game.id},
            )
        if self.format != "swiss" and self.seats != 2:
            raise Invalid(
                "A round robin and a knockout have two seats at each table.",
                "seats",
                reason="format_needs_two_seats",
            )
        if not game.min_seats <= self.seats <= game.max_seats:
            raise Invalid(
                f"{game.name} has {game.min_seats} to {game.max_seats} seats.",
                "seats",
                reason="wrong_number_of_seats",
                params={"game": game.id, "least": game.min_seats, "most": game.max_seats},
            )
        if self.format != "swiss" and self.rounds is not None:
            raise Invalid(
                "Only a Swiss takes `rounds`. The others have as many as they need.",
                "rounds",
                reason="rounds_only_in_swiss",
            )
        self.check_round_start()
        if len(set(self.ai)) < len(self.ai) or not set(self.ai) <= set(game.players):
            raise Invalid(
                f"Each of {', '.join(game.players)} may enter once.",
                "ai",
                reason="wrong_ai_entrants",
                params={"levels": list(game.players)},
            )
        if self.rated and self.visibility != "public":
            raise Invalid("A rated tournament must be public.", "visibility", reason="rated_must_be_public")
        if self.starts_at and not now < self.starts_at <= now + MOST_NOTICE:
            raise Invalid(
                "The start must be in the future, and within a year.",
                "starts_at",
                reason="start_out_of_range",
            )

    def check_round_start(self) -> None:
        if self.format == "round_robin" and self.round_start is not None:
            detail = "A round robin's rounds overlap, so it takes no `round_start`."
            raise Invalid(detail, "round_start", reason="round_start_in_round_robin")

    def rounds_for(self, entrants: int) -> int:
        if self.format == "round_robin":
            return entrants - 1 + entrants % 2
        return self.rounds or (entrants - 1).bit_length()

    @property
    def capacity(self) -> int:
        """The most who may enter."""

        def fits(entrants: int) -> bool:
            tables = self.rounds_for(entrants) * (entrants // self.seats)
            pairings = entrants - 1 if self.format == "knockout" else tables
            return pairings * self.matches_per_pairing <= MOST_MATCHES

        return max(takewhile(fits, range(2, MOST_ENTRANTS + 1)))

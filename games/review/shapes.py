"""A review as it is stored and shown. The docstrings are the descriptions in the API's schemas."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from games.record.events import Actor
from games.record.views import GameAction

Grade: TypeAlias = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]


class RankedAction(Struct, frozen=True):
    """One of the best actions. Only the differences between values mean anything."""

    action: GameAction
    label: str
    value: float


class MoveReview(Struct, frozen=True, kw_only=True):
    """One action in force. `loss`, `grade`, `best` and `why` use only what the seat knew then."""

    version: int
    seat: int
    by: Actor
    label: str
    loss: Annotated[float, Meta(ge=0)]
    grade: Grade
    best: Annotated[list[RankedAction], Meta(max_length=3, description="Best first. Empty if forced.")]
    why: Annotated[str | None, Meta(description="For a mistake or blunder: what the best action gains.")]
    luck: Annotated[list[float], Meta(description="By seat: what its draws brought, less what was expected.")]
    win_chances: Annotated[list[float], Meta(description="By seat, after the action.")]


class SeatReview(Struct, frozen=True, kw_only=True):
    """The sums of one seat, whoever played it, and its number of moves of each grade."""

    seat: int
    decisions: Annotated[int, Meta(description="Its moves that were not forced.")]
    loss: float
    luck: float
    forced: int
    best: int
    good: int
    inaccuracy: int
    mistake: int
    blunder: int
    turning_points: Annotated[
        list[int], Meta(max_length=3, description="The versions of the errors that mattered most, in order.")
    ]


class Review(Struct, frozen=True, kw_only=True):
    engine: str
    unit: str
    moves: list[MoveReview]
    seats: list[SeatReview]

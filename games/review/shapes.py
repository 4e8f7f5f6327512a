"""A review as it is stored and shown. The docstrings are the descriptions in the API's schemas."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from games.record.events import Actor
from games.record.views import GameAction

DIGITS = 4
"""Every figure is rounded to so many decimals."""

Cause: TypeAlias = Literal["luck", "play", "both", "unclear"]
Grade: TypeAlias = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]


class RankedAction(Struct, frozen=True):
    """One of the best actions. Only the differences between values mean anything."""

    action: GameAction
    label: str
    value: float


class GradedAction(RankedAction, frozen=True):
    """A legal action, with the loss and the grade that playing it earns."""

    loss: Annotated[float, Meta(ge=0)]
    grade: Grade
    played: bool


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
    win_chances: Annotated[list[float], Meta(description="By seat, after it. The last are the result.")]


class SeatAccount(Struct, frozen=True):
    """A seat's `result`, and the five parts that add up to it, in the review's unit."""

    result: Annotated[float, Meta(description="If the match ended early: the last position's value.")]
    opening: Annotated[float, Meta(description="What the first deal and the turn order were worth.")]
    luck: Annotated[float, Meta(description="The later draws.")]
    own_play: Annotated[float, Meta(le=0, description="What the seat's decisions cost it.")]
    others_play: Annotated[float, Meta(description="What the others' decisions gave it.")]
    unexplained: Annotated[float, Meta(description="The rest, where the engine misjudged.")]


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
    account: Annotated[
        SeatAccount | None, Meta(description="Null if no move was made, or in a review by an earlier engine.")
    ]
    decided_by: Annotated[
        Cause | None,
        Meta(description="What did most for the result, beyond doubt. Null unless the match was played out."),
    ]


class Review(Struct, frozen=True, kw_only=True):
    engine: str
    unit: str
    levels: dict[str, float]
    moves: list[MoveReview]
    seats: list[SeatReview]

"""The API's JSON, as types. Values are plain dictionaries, so fields that a newer server adds are kept."""

from typing import Any, Literal, NotRequired, Required, TypeAlias, TypedDict

Json: TypeAlias = dict[str, Any]
Action: TypeAlias = dict[str, Any]


class Clock(TypedDict, total=False):
    move_seconds: int
    bank_seconds: int
    on_timeout: str


class Seat(TypedDict):
    kind: str
    account_id: str | None
    name: str | None
    label: str
    level: str | None
    bank_seconds: float | None
    status: str
    link: bool


class Result(TypedDict):
    scores: list[int] | None
    ranks: list[int]
    winners: list[int]
    reason: str


class Match(TypedDict):
    """A match as the caller sees it. `state` is the game's view, and None before the start."""

    id: str
    game: str
    edition: str
    options: Json
    clock: Clock | None
    visibility: str
    rated: bool
    creator_id: str | None
    origin: str
    provenance: str
    signed_by: str | None
    tournament_id: str | None
    fork: Json | None
    rematch_of: str | None
    rematch_id: str | None
    rules_version: int
    created_at: str
    started_at: str | None
    ended_at: str | None
    status: str
    version: int
    epoch: str
    seats: list[Seat]
    your_seats: list[int]
    viewer: int | Literal["all"] | None
    to_act: int | None
    deadline: str | None
    server_time: str
    state: Any
    legal_actions: list[Action]
    can_undo: bool
    result: Result | None
    abort_reason: str | None
    seed_commitment: str
    seed: str | None
    invite: str | None
    progress: str
    # Only with `include=labels`.
    prompt: NotRequired[str]
    summary: NotRequired[str]
    labels: NotRequired[list[Json]]
    # Only with a runner's `history`, or the arena's.
    events: NotRequired[list[Json]]


class Challenge(TypedDict, total=False):
    """The body of `POST /matches`."""

    game: Required[str]
    seats: Required[list[str]]
    options: Json
    edition: str
    clock: Clock | None
    visibility: str
    rated: bool
    seed: str | None


class QueueRequest(TypedDict, total=False):
    """The body of `POST /queue`."""

    game: Required[str]
    players: int
    rated: bool
    pace: Literal["live", "daily"]
    renews: str
    opponents: Literal["humans", "bots", "any"]

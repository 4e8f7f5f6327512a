"""What is settled when a match is created."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from games.engine.game import Level

Visibility: TypeAlias = Literal["public", "unlisted", "private"]
Origin: TypeAlias = Literal["created", "queue", "fork", "import", "tournament"]
Seed: TypeAlias = Annotated[str, Meta(max_length=128)]

MAX_FORK_DEPTH = 16
"""A fork's export nests its parent's record, and a document may only be nested so deep."""


class Place(Struct, frozen=True, omit_defaults=True):
    """Whom a seat is meant for. With nothing set, it is open to anyone."""

    account: str | None = None
    invited: bool = False
    level: Level | None = None
    link: bool = False


class ForkPoint(Struct, frozen=True):
    """Version `at` of the match `match`, where `moves` actions were in force."""

    match: str
    at: int
    moves: int
    depth: Annotated[int, Meta(ge=1, le=MAX_FORK_DEPTH)]

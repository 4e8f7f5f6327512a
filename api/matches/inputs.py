"""What requests about a match have in common."""

import re
from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from django.http import HttpResponse
from msgspec import Meta
from rest_framework.request import Request

from api.http.authentication import caller_of, reader_of
from api.http.idempotency import once, replay_headers
from api.http.inputs import Input
from api.http.routes import PREFIX
from games.engine.errors import Invalid
from games.record.views import MatchView, Reader
from server.matches.reads import queries

Version = Annotated[int, Meta(ge=0)]
Epoch = Annotated[str, Meta(description="The `epoch` of the match as you saw it, which a restore changes.")]
Invite = Annotated[str, Meta(description="The match's `invite`, which opens a private match.")]
Include = Annotated[str, Meta(description="`labels` adds `prompt`, `summary` and `labels` to the match.")]
SeatChoices = list[
    Annotated[
        str,
        Meta(
            description="`me`, `ai`, `ai:easy`, `ai:medium`, `ai:hard`, `@name`, `link` or `open`; "
            "or `ai:expert`, if the game's `ai_levels` list it. "
            "`me:NAME` is `me` with a nickname of up to 32 characters, which only you are shown.",
            extra_json_schema={
                "pattern": "^(me|me:.+|ai|ai:easy|ai:medium|ai:hard|ai:expert|link|open|@.+)$"
            },
        ),
    ]
]
_VIEWPOINT = "spectator|all|[0-9]|[1-9][0-9]"

IDEMPOTENCY_KEY = {
    "Idempotency-Key": "Any text of yours. For 24 hours, a repeat answers with the same match."
}


def included(include: str, *choices: str) -> list[Any]:
    """The names in an `include` parameter."""
    names = include.split(",") if include else []
    if not set(names).issubset(choices):
        raise Invalid(
            f"`include` takes only {', '.join(choices)} here, with commas between.",
            "include",
            reason="not_a_choice",
            params={"choices": list(choices)},
        )
    return names


def wants_labels(include: str) -> bool:
    return bool(included(include, "labels"))


class MatchAnswer(Input, frozen=True):
    """The query of a command that answers with a match."""

    include: Include = ""

    def __post_init__(self) -> None:
        # Refused here, before the command has done anything.
        wants_labels(self.include)


class Viewpoint(Input, frozen=True):
    seat: (
        Annotated[
            str,
            Meta(
                description="Whose view: a seat's number, `spectator` or `all`.",
                extra_json_schema={"pattern": f"^({_VIEWPOINT})$"},
            ),
        ]
        | None
    ) = None
    invite: Invite | None = None

    def reader(self, request: Request) -> Reader:
        if self.seat is not None and not re.fullmatch(_VIEWPOINT, self.seat):
            raise Invalid("`seat` is a seat's number, `spectator` or `all`.", "seat", reason="malformed_seat")
        asked: Any = int(self.seat) if self.seat and self.seat.isdigit() else self.seat
        return Reader(reader_of(request), asked, self.invite)


def answer(
    query: MatchAnswer, match: MatchView, replayed: bool = False, *, created: bool = False
) -> HttpResponse:
    if wants_labels(query.include):
        match = queries.labelled(match)
    headers = replay_headers(replayed)
    if created:
        headers["Location"] = f"{PREFIX}/matches/{match.id}"
    # Rendered here, which spares every move the machinery of a lazy response.
    return HttpResponse(
        msgspec.json.encode(match), "application/json", 201 if created else 200, headers=headers
    )


def create_once(
    request: Request, query: MatchAnswer, asked_for: Any, create: Callable[[], MatchView]
) -> HttpResponse:
    made = once(request, asked_for, create, lambda id: queries.read(id, Reader(caller_of(request).id)))
    return answer(query, *made, created=True)

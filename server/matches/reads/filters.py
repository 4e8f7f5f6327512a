"""What a list of matches can be narrowed by."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Annotated, Any, get_args

from django.db.models import Exists, OuterRef, Q, QuerySet
from msgspec import Meta, Struct

from games.catalog import GAMES, game_named
from games.engine.errors import Invalid
from games.engine.game import LEVELS
from games.ids import AI_PREFIX
from games.record.match import Status
from games.record.settings import Origin
from games.refusal import Refusal
from server.accounts import blocks, names
from server.matches.models import Listing, Participant, Snapshot


class Filters(Struct, frozen=True, forbid_unknown_fields=True):
    game: Annotated[str, Meta(extra_json_schema={"enum": list(GAMES)})] | None = None
    status: Status | None = None
    player: Annotated[str, Meta(description="Who has a seat: a name, an id or `ai:LEVEL`.")] | None = None
    opponent: Annotated[str, Meta(description="Who has a seat beside `player`, or else you.")] | None = None
    since: Annotated[datetime, Meta(tz=True, description="It was created then or later.")] | None = None
    until: Annotated[datetime, Meta(tz=True, description="It was created before then.")] | None = None
    origin: Origin | None = None
    tournament: Annotated[str, Meta(description="The id of the tournament that it is part of.")] | None = None
    invite: Annotated[str, Meta(description="With `tournament`, opens a private one.")] | None = None
    rated: bool | None = None
    mine: Annotated[bool, Meta(description="The caller created it, sits in it or is invited.")] | None = None
    my_turn: Annotated[bool, Meta(description="The caller is to act.")] | None = None
    invited: Annotated[bool, Meta(description="It waits for the caller to accept an invitation.")] | None = (
        None
    )
    joinable: Annotated[bool, Meta(description="It has an open seat, and none is the caller's.")] | None = (
        None
    )

    @property
    def only_own(self) -> bool:
        return bool(self.mine or self.my_turn or self.invited or (self.opponent and not self.player))


def matching(account: str | None, filters: Filters) -> QuerySet[Listing]:
    """Every match that passes the filters, whoever may see it."""
    if account is None and filters.only_own:
        raise Refusal(
            "unauthenticated",
            "`mine`, `my_turn`, `invited`, and `opponent` without `player`, need a token that may read.",
            reason="token_required",
        )
    rows = Listing.objects.filter(_of_kind(filters), _created(filters))
    if filters.tournament is not None:
        rows = rows.filter(tournament_id=filters.tournament)
    parts = Participant.objects.filter(match=OuterRef("id"))
    own = parts.filter(account=account or "")
    conditions: list[tuple[bool | None, Callable[[], Q]]] = [
        (filters.mine, lambda: Q(Exists(own))),
        (
            filters.my_turn,
            lambda: Q(Exists(Snapshot.objects.filter(id=OuterRef("id"), decider=account or ""))),
        ),
        (filters.invited, lambda: Q(Exists(own.filter(invited=True)), status="open")),
        (filters.joinable, lambda: Q(~Exists(own.filter(seated=True)), status="open", joinable=True)),
    ]
    for wanted, condition in conditions:
        if wanted is not None:
            rows = rows.filter(condition() if wanted else ~condition())
    if account:
        # Such a table could not be joined.
        apart = Q(account__in=blocks.hidden_from(account)) | Q(account__in=blocks.blocking(account))
        rows = rows.filter(~Q(status="open") | Exists(own) | ~Exists(parts.filter(apart)))
    for player in seated(account, filters):
        rows = rows.filter(Exists(parts.filter(account=player, seated=True)))
    return rows


def player_id(player: str, parameter: str) -> str:
    """What the projections call a player whom a filter names. Empty if there is no such account."""
    name = names.bare(player).lower()
    if name.startswith(AI_PREFIX):
        if name.removeprefix(AI_PREFIX) not in LEVELS:
            raise Invalid(
                f"The AI levels are {', '.join(LEVELS)}.",
                parameter,
                reason="no_such_level",
                params={"levels": list(LEVELS)},
            )
        return name
    if not names.could_be_found(player):
        raise names.why_unknown(player).under(parameter)
    account = names.find(player)
    return account.id if account else ""


def seated(account: str | None, filters: Filters) -> list[str]:
    """The players who must have a seat. One who does not exist is empty."""
    players = [] if filters.player is None else [player_id(filters.player, "player")]
    if filters.opponent is not None:
        players = [*(players or [account or ""]), player_id(filters.opponent, "opponent")]
    return players


def kinds(filters: Filters) -> dict[str, Sequence[Any]]:
    """The values that each column of the index `listing_kind` may have."""
    live = filters.my_turn or filters.invited or filters.joinable
    statuses = ("open", "running") if live else get_args(Status)
    return {
        "game": list(GAMES) if filters.game is None else [game_named(filters.game).id],
        "status": statuses if filters.status is None else [filters.status],
        "origin": get_args(Origin) if filters.origin is None else [filters.origin],
        "rated": [False, True] if filters.rated is None else [filters.rated],
    }


def _of_kind(filters: Filters) -> Q:
    """Names every column of that index, so that it serves any mix of these filters."""
    return Q(**{f"{column}__in": values for column, values in kinds(filters).items()})


def _created(filters: Filters) -> Q:
    condition = Q()
    if since := filters.since:
        condition &= Q(listed_at__gte=since) & ~Q(created_elsewhere_at__lt=since)
    if until := filters.until:
        condition &= Q(listed_at__lt=until) | Q(created_elsewhere_at__lt=until)
    return condition

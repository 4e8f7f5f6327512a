"""Entering the queue, staying in it and leaving it."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Literal, NamedTuple, TypeAlias, cast

from django.db import transaction
from django.db.models import QuerySet

from events import clock
from events.jobs import SWEEPER, Job
from events.sql import hold_lock
from games.catalog import game_named
from games.engine.errors import Invalid
from games.refusal import Refusal
from server.accounts.tokens import Caller
from server.matches.commands import redeals
from server.queue.models import Entry

Pace: TypeAlias = Literal["live", "daily"]
Opponents: TypeAlias = Literal["humans", "bots", "any"]

# A live entry lapses soon, so that nobody is paired with a player who has walked away.
LIFETIMES: Mapping[Pace, timedelta] = {"live": timedelta(minutes=1), "daily": timedelta(days=7)}

PAIRING = Job("pairing", SWEEPER, lease_seconds=2)


class Pool(NamedTuple):
    """What entries must share to be seated together. Each pool is an item of `PAIRING`."""

    game: str
    players: int
    rated: bool
    pace: str

    @property
    def name(self) -> str:
        return f"{self.game} {self.players} {'rated' if self.rated else 'casual'} {self.pace}"

    @classmethod
    def named(cls, name: str) -> "Pool":
        game, players, rated, pace = name.split()
        return cls(game, int(players), rated == "rated", pace)


@transaction.atomic
def enter(
    caller: Caller, game: str, players: int, rated: bool, pace: Pace, opponents: Opponents | None
) -> tuple[Entry, bool]:
    """The caller's entry with these settings, and whether it is new. An old one keeps its place."""
    _check(caller, game, players, rated)
    hold_lock(f"queue entries {caller.id}")
    now = clock.now()
    expires_at = now + LIFETIMES[pace]
    Entry.objects.filter(account_id=caller.id, expires_at__lte=now).delete()
    PAIRING.schedule(Pool(game, players, rated, pace).name)
    return Entry.objects.update_or_create(
        account_id=caller.id,
        game=game,
        players=players,
        rated=rated,
        pace=pace,
        opponents=opponents or side_of(caller.kind),
        defaults={"expires_at": expires_at},
        create_defaults={"created_at": now, "expires_at": expires_at},
    )


def renew(account_id: str, entry_id: str) -> Entry:
    """Keep an entry waiting. Unlike `enter`, this never asks for a further match."""
    with transaction.atomic():
        entry = waiting(account_id).filter(id=entry_id).select_for_update().first()
        if entry is None:
            raise _gone()
        entry.expires_at = clock.now() + LIFETIMES[cast(Pace, entry.pace)]
        entry.save(update_fields=["expires_at"])
    return entry


def side_of(kind: str) -> Opponents:
    """What an account of this kind is to those who choose their opponents."""
    return "bots" if kind == "bot" else "humans"


def waiting(account_id: str) -> QuerySet[Entry]:
    return Entry.objects.filter(account_id=account_id, expires_at__gt=clock.now())


def listed(account_id: str, count: int, after: str | None) -> list[Entry]:
    return list(waiting(account_id).filter(id__gt=after or "").order_by("id")[:count])


def withdraw(account_id: str, entry_id: str) -> None:
    deleted, _ = waiting(account_id).filter(id=entry_id).delete()
    if not deleted:
        raise _gone()


def clear(account_id: str) -> None:
    Entry.objects.filter(account_id=account_id).delete()


def forget_expired() -> None:
    Entry.objects.filter(expires_at__lte=clock.now()).delete()


def _gone() -> Refusal:
    return Refusal(
        "not_found",
        "You have no such entry. It may have been paired, or have expired.",
        reason="no_such_queue_entry",
    )


def _check(caller: Caller, game_id: str, players: int, rated: bool) -> None:
    game = game_named(game_id)
    fewest = max(2, game.min_seats)
    if not fewest <= players <= game.max_seats:
        raise Invalid(
            f"The queue seats {fewest} to {game.max_seats} players for {game.name}.",
            "players",
            reason="wrong_number_of_seats",
            params={"game": game.id, "least": fewest, "most": game.max_seats},
        )
    if rated and not game.competitive:
        raise Invalid(
            f"{game.name} is co-operative, so it cannot be rated.",
            "rated",
            reason="cooperative_rated",
            params={"game": game.id},
        )
    if rated and caller.kind == "guest":
        raise Refusal(
            "forbidden",
            "A guest cannot play rated matches. PATCH /me makes it a player.",
            reason="guest_in_rated_match",
        )
    if rated:
        redeals.check(caller.id)

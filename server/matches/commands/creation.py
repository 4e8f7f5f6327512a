"""The ways in which a match comes to be: asked for, paired, forked, or played again."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from events.sql import hold_lock
from games.catalog import GAMES, game_named
from games.engine.editions import STANDARD
from games.engine.errors import Invalid
from games.engine.game import LEVELS
from games.ids import new_id
from games.record import seating
from games.record.clock import Clock
from games.record.draft import Draft
from games.record.events import Created
from games.record.match import AnyMatch
from games.record.ruleset import Ruleset, ruleset_of
from games.record.settings import MAX_FORK_DEPTH, ForkPoint, Origin, Place, Visibility
from games.record.views import MatchView, Reader
from games.refusal import Refusal
from server.accounts import blocks, names, people
from server.accounts.models import Account
from server.matches.commands import match_quotas, nicknames, rated, redeals
from server.matches.commands.seats import join
from server.matches.reads import access
from server.matches.reads.queries import show, successor_of
from server.matches.storage import commits, editions, log, service_time, snapshots
from server.matches.storage.snapshots import Loaded

_PLACES = {
    "open": Place(),
    "link": Place(link=True),
    "ai": Place(level="medium"),
    **{f"ai:{level}": Place(level=level) for level in LEVELS},
}


def create(
    account: str,
    game: str,
    seats: Sequence[str],
    *,
    options: dict[str, Any] | None = None,
    edition: str = STANDARD,
    clock: Clock | UnsetType | None = UNSET,
    visibility: Visibility | UnsetType = UNSET,
    is_rated: bool = False,
    seed: str | None = None,
) -> MatchView:
    ruleset = _ruleset(game, edition)
    if visibility is UNSET:
        visibility = "public" if is_rated or "open" in seats else "unlisted"
    options = ruleset.check(len(seats), options or {})
    settings = _settings(
        ruleset, account, _places(account, seats), options, clock, visibility, "created", seed
    )
    return _open(replace(settings, rated=is_rated), ruleset, nicknames.given_in(seats))


def create_paired(game: str, account_ids: Sequence[str], rated: bool, clock: Clock) -> str:
    ruleset = _ruleset(game, STANDARD)
    places = tuple(Place(account) for account in account_ids)
    settings = _settings(ruleset, None, places, ruleset.check(len(places), {}), clock, "public", "queue")
    return _open(replace(settings, rated=rated), ruleset).id


def create_in_tournament(
    tournament_id: str,
    game: str,
    places: tuple[Place, ...],
    clock: Clock,
    visibility: Visibility,
    *,
    is_rated: bool,
    invite: str | None,
) -> str:
    """No quota holds it back. It is unrated if its accounts may not meet in a rated match."""
    ruleset = _ruleset(game, STANDARD)
    options = ruleset.check(len(places), {})
    settings = _settings(ruleset, None, places, options, clock, visibility, "tournament")
    is_rated = is_rated and not rated.obstacle_among([place.account for place in places if place.account])
    return _open(replace(settings, rated=is_rated, tournament_id=tournament_id, invite=invite), ruleset).id


def fork(
    account: str,
    match_id: str,
    at: int,
    seats: Sequence[str],
    clock: Clock | UnsetType | None = UNSET,
    visibility: Visibility | UnsetType = UNSET,
) -> MatchView:
    """A fork's export holds its parent, so by default it is no more public than that."""
    parent = _ended(account, match_id)
    match = parent.match
    if visibility is UNSET:
        visibility = match.settings.visibility
        if visibility == "public" and "open" not in seats:
            visibility = "unlisted"
    position = log.replay(match_id, at).match.position if 1 <= at <= match.version else None
    if position is None or position.active is None:
        raise Invalid(
            f"Version {at} of this match is not a position in which a seat is to act.",
            "at",
            reason="no_decision_at_version",
            params={"version": at},
        )
    if len(seats) != len(match.seats):
        raise Invalid(
            f"This match has {len(match.seats)} seats, and so must its fork.",
            "seats",
            reason="fork_seats_differ",
            params={"seats": len(match.seats)},
        )
    depth = match.settings.fork.depth + 1 if match.settings.fork else 1
    if depth > MAX_FORK_DEPTH:
        raise Invalid(
            f"A chain of forks may be at most {MAX_FORK_DEPTH} long.",
            reason="fork_chain_too_long",
            params={"most": MAX_FORK_DEPTH},
        )
    places = _places(account, seats)
    settings = _settings(parent.ruleset, account, places, match.settings.options, clock, visibility, "fork")
    settings = replace(settings, fork=ForkPoint(match_id, at, position.moves, depth))
    return _open(settings, parent.ruleset, nicknames.given_in(seats))


@transaction.atomic
def rematch(account: str, match_id: str) -> tuple[MatchView, bool]:
    """The match's successor, and whether this call made it. Asking for it accepts its invitation."""
    match = _ended(account, match_id).match
    if account not in match.accounts:
        raise Refusal("forbidden", "Only those who had a seat can ask for a rematch.", reason="not_seated")
    hold_lock(f"rematch {match_id}")
    successor = successor_of(match_id)
    if successor and (loaded := snapshots.load(successor)).match.status != "aborted":
        if loaded.match.status == "open" and loaded.match.invitations_of(account):
            return join(account, successor), False
        access.require_visible(loaded.match, account)
        return show(loaded, Reader(account)), False
    old = match.settings
    ruleset = ruleset_of(editions.ruleset_for(old).edition, GAMES[old.game].rules_version)
    seed = old.seed if old.seed_chosen else None
    places = _same_places(account, match)
    settings = _settings(ruleset, account, places, old.options, old.clock, old.visibility, "created", seed)
    return _open(replace(settings, rated=old.rated, rematch_of=match_id), ruleset), True


def _ended(account: str, match_id: str) -> Loaded:
    loaded = snapshots.load(match_id)
    access.require_readable(loaded.match, account)
    access.require_ended(loaded.match)
    return loaded


def _ruleset(game_id: str, edition_id: str) -> Ruleset:
    game = game_named(game_id)
    edition = editions.find(game, edition_id)
    if edition is None:
        raise Invalid(
            f"{game.name} has no edition with that id.",
            "edition",
            reason="no_such_edition",
            params={"game": game.id},
        )
    return ruleset_of(edition, game.rules_version)


def _places(account: str, seats: Sequence[str]) -> tuple[Place, ...]:
    places = []
    for number, seat in enumerate(seats):
        if seat == "me" or seat.startswith(nicknames.PREFIX):
            places.append(Place(account))
        elif seat in _PLACES:
            places.append(_PLACES[seat])
        elif not seat.startswith("@"):
            raise Invalid(
                f"A seat is one of me, me:NAME, @name, {', '.join(_PLACES)}.",
                "seats",
                number,
                reason="malformed_place",
                params={"places": list(_PLACES)},
            )
        elif (invited := names.find(seat)) and not invited.suspended:
            places.append(Place(invited.id, invited=invited.id != account))
        else:
            raise _nobody_to_invite(number)
    return tuple(places)


def _nobody_to_invite(seat: int) -> Invalid:
    return Invalid("Nobody of that name can be invited.", "seats", seat, reason="cannot_be_invited")


def _check_invitees(creator: str, places: Sequence[Place]) -> None:
    """An invitee's erasure, ban or block either came before this, or waits and finds the invitation."""
    invited = {place.account: seat for seat, place in enumerate(places) if place.invited and place.account}
    if not invited:
        return
    if gone := invited.keys() - people.keep_present([creator, *invited]):
        raise _nobody_to_invite(min(invited[account] for account in gone))
    blocks.require_unblocked(creator, invited)


def _same_places(account: str, match: AnyMatch) -> tuple[Place, ...]:
    present = Account.objects.filter(id__in=match.accounts, username__isnull=False, suspended=False)
    if present.count() < len(match.accounts):
        raise Refusal(
            "forbidden",
            "One of the match's accounts is gone, so there can be no rematch.",
            reason="rematch_account_gone",
        )
    return tuple(
        Place(seat.account, invited=seat.account != account) if seat.account else place
        for seat, place in zip(match.seats, match.settings.places, strict=True)
    )


def _settings(
    ruleset: Ruleset,
    creator: str | None,
    places: tuple[Place, ...],
    options: dict[str, Any],
    clock: Clock | UnsetType | None,
    visibility: Visibility,
    origin: Origin,
    seed: str | None = None,
) -> Created:
    ruleset.check_levels([place.level for place in places], "seats")
    if visibility == "private" and Place() in places:
        raise Invalid(
            "A private match has no `open` seat; use `link` or `@name`.",
            "seats",
            places.index(Place()),
            reason="open_seat_in_private_match",
        )
    if clock is UNSET:
        clock = None if all(place.level or place == Place(creator) for place in places) else Clock()
    return Created(
        game=ruleset.game.id,
        edition=ruleset.edition.id,
        edition_hash=ruleset.edition.hash,
        rules_version=ruleset.version,
        options=options,
        places=places,
        clock=clock,
        visibility=visibility,
        rated=False,
        # Exactly one HMAC block: a longer key is hashed first, which would make the commitment the key.
        seed=secrets.token_hex(32) if seed is None else seed,
        seed_chosen=seed is not None,
        origin=origin,
        creator=creator,
        invite=new_id() if any(place.link for place in places) else None,
    )


@transaction.atomic
def _open(settings: Created, ruleset: Ruleset, given: Sequence[str | None] = ()) -> MatchView:
    if settings.rated:
        # Without a clock, a match that goes badly could be left for ever, and its loss never count.
        settings = replace(settings, clock=settings.clock or Clock())
        rated.check_settings(ruleset.game, settings)
        if settings.creator:
            redeals.check(settings.creator)
    if creator := settings.creator:
        _check_invitees(creator, settings.places)
        match_quotas.check_room(creator)
        if all(place.level for place in settings.places):
            match_quotas.check_ai_only(creator)
        if invited := {place.account for place in settings.places if place.invited}:
            match_quotas.check_invitations(creator, len(invited))
    draft = Draft.new(
        new_id(), settings, ruleset, service_time.present(), lambda: snapshots.inherited_facts(settings)
    )
    seating.start_if_full(draft)
    nicknames.store(draft.match, given)
    loaded = commits.insert(snapshots.with_accounts(draft.match, ruleset, draft.moment), draft.events)
    return show(loaded, Reader(creator))

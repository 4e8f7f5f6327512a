"""What accounts can do to a tournament. Each command can be repeated without harm."""

import random
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.db import transaction

from games.engine.errors import Invalid
from games.ids import AI_PREFIX, new_id
from games.refusal import Refusal
from games.tournament import entries, organizing
from games.tournament.events import Created, Entered, Kind, Started, TournamentEvent
from games.tournament.settings import Settings
from games.tournament.state import Tournament
from server import texts
from server.accounts import blocks, bots, names, people, quotas
from server.accounts.models import Account
from server.accounts.tokens import Caller
from server.matches.storage import service_time
from server.results.ratings import standings
from server.tournaments import reads, storage
from server.tournaments.models import Name, Summary


@transaction.atomic
def create(caller: Caller, name: str, settings: Settings) -> reads.Tournament:
    if caller.kind == "guest":
        raise Refusal(
            "forbidden",
            "A guest cannot organize a tournament. PATCH /me makes it a player.",
            reason="guest_cannot_organize",
        )
    name = texts.line(name, "A tournament's name", "name")
    settings.check(service_time.now())
    people.keep_from_erasure(caller.id)
    quotas.check("tournaments", caller.id, Summary.objects.filter(organizer=caller.id, settled=False).count)
    tournament_id, invite = new_id(), new_id() if settings.visibility == "private" else None
    storage.create(tournament_id, Created(caller.id, settings, invite))
    Name.objects.create(id=tournament_id, organizer_id=caller.id, text=name)
    return reads.find(tournament_id).shown_to(caller.id)


def join(caller: Caller, tournament_id: str, bot: str | None, invite: str | None) -> reads.Tournament:
    def decide(tournament: Tournament) -> TournamentEvent | None:
        account = _entrant(caller, bot)
        kind: Kind = "bot" if account.kind == "bot" else "human"
        entry = entries.enter(tournament, Entered(account.id, kind, account.owner_id))
        if entry:
            if tournament.settings.rated and account.kind == "guest":
                raise Refusal(
                    "forbidden",
                    "A guest cannot play rated matches. PATCH /me makes it a player.",
                    reason="guest_in_rated_match",
                )
            people.keep_from_erasure(account.id)
            blocks.require_welcome(account.id, [tournament.organizer])
            entered = Summary.objects.filter(settled=False, relied_on__contains=[account.id])
            quotas.check("tournament_entries", account.id, entered.exclude(organizer=account.id).count)
        return entry

    return _run(caller, tournament_id, decide, invite)


def leave(caller: Caller, tournament_id: str, bot: str | None, invite: str | None) -> reads.Tournament:
    return _run(
        caller, tournament_id, lambda t: entries.withdraw(t, _entrant(caller, bot).id, "left"), invite
    )


def start(caller: Caller, tournament_id: str) -> reads.Tournament:
    return _run_as_organizer(caller, tournament_id, seeded_start)


def cancel(caller: Caller, tournament_id: str) -> reads.Tournament:
    return _run_as_organizer(caller, tournament_id, entries.cancel)


def remove(caller: Caller, tournament_id: str, player: str) -> reads.Tournament:
    def decide(tournament: Tournament) -> TournamentEvent | None:
        entrant = _named(tournament, player)
        if tournament.settings.rated and _plays_organizer(tournament, entrant):
            detail = "They are playing a rated match against you or your bot. Finish it first."
            raise Refusal("forbidden", detail, reason="rival_of_organizer")
        return entries.withdraw(tournament, entrant, "removed")

    return _run_as_organizer(caller, tournament_id, decide)


def readmit(caller: Caller, tournament_id: str, player: str) -> reads.Tournament:
    def decide(tournament: Tournament) -> TournamentEvent | None:
        entrant = _named(tournament, player)
        change = organizing.readmit(tournament, entrant)
        if change and not entrant.startswith(AI_PREFIX):
            present = people.keep_present([entrant])
            if not present or blocks.between([entrant, caller.id], [entrant, caller.id]):
                raise Refusal("forbidden", "That account cannot be taken back.", reason="cannot_readmit")
            _require_no_guests(tournament.settings, [entrant])
        return change

    return _run_as_organizer(caller, tournament_id, decide)


def edit(caller: Caller, tournament_id: str, name: str | None, given: Mapping[str, Any]) -> reads.Tournament:
    def decide(tournament: Tournament) -> TournamentEvent | None:
        people.keep_from_erasure(caller.id)
        renamed = False
        if name is not None:
            text = texts.line(name, "A tournament's name", "name")
            renamed = Name.objects.filter(id=tournament_id).exclude(text=text).update(text=text) > 0
        change = organizing.edit(tournament, given, service_time.now(), renamed=renamed, new_invite=new_id())
        if change:
            _require_no_guests(change.settings, tournament.entrants)
        return change

    return _run_as_organizer(caller, tournament_id, decide)


def call_round(caller: Caller, tournament_id: str, number: int) -> reads.Tournament:
    return _run_as_organizer(caller, tournament_id, lambda each: organizing.call_round(each, number))


def disqualify(account: str) -> list[str]:
    """From each tournament that has started with the account in it. Returns its matches in them."""
    matches: list[str] = []
    started = Summary.objects.filter(members__contains=[account], started_at__isnull=False)
    for summary in started.order_by("id"):
        tournament = storage.load(summary.id)
        with storage.changing(tournament):
            if change := entries.withdraw(tournament, account, "disqualified"):
                storage.append(tournament, change)
                pairings = tournament.entrants[account].pairings
                matches += [each.match for pairing in pairings for each in pairing.fixtures if each.match]
    return matches


def turn_away_blocked(organizer: str) -> None:
    """Take those whom the account blocks out of its tournaments that have not started."""
    for summary in Summary.objects.filter(organizer=organizer, status="open", settled=False):
        tournament = storage.load(summary.id)
        with storage.changing(tournament):
            entrants = tournament.entrants if tournament.status == "open" else {}
            for entrant in sorted(blocks.between([organizer], entrants).get(organizer, ())):
                storage.append(tournament, entries.withdraw(tournament, entrant, "left"))


def seeded_start(tournament: Tournament) -> Started | None:
    """Seeds go by rating, and among equals by lot."""
    ratings = standings.current(tournament.settings.game, list(tournament.entrants))
    return entries.start(tournament, lambda entrant: (ratings[entrant], random.random()))


def _named(tournament: Tournament, player: str) -> str:
    entrant = player if player.startswith(AI_PREFIX) else names.require(player, suspended=True).id
    if entrant not in tournament.entrants and entrant not in tournament.former:
        raise Refusal(
            "not_found", "Nobody of that name has entered this tournament.", reason="no_such_entrant"
        )
    return entrant


def _plays_organizer(tournament: Tournament, entrant: str) -> bool:
    tables = (pairing for pairing, fixture in tournament.under_way.values() if entrant in fixture.seats)
    rivals = (tournament.entrants[rival] for pairing in tables for rival in pairing.rivals(entrant))
    return any(tournament.organizer in (rival.id, rival.owner) for rival in rivals)


def _require_no_guests(settings: Settings, entrants: Iterable[str]) -> None:
    if settings.rated and Account.objects.filter(id__in=list(entrants), kind="guest").exists():
        raise Invalid("A guest cannot play in a rated tournament.", "rated", reason="entrants_do_not_fit")


def _entrant(caller: Caller, bot: str | None) -> Account:
    return people.account_of(caller) if bot is None else bots.owned(caller, bot)


def _run_as_organizer(
    caller: Caller, tournament_id: str, decide: Callable[[Tournament], TournamentEvent | None]
) -> reads.Tournament:
    if reads.visible(tournament_id, caller.id).organizer != caller.id:
        raise Refusal("forbidden", "Only the tournament's organizer can do that.", reason="organizer_only")
    return _run(caller, tournament_id, decide)


def _run(
    caller: Caller,
    tournament_id: str,
    decide: Callable[[Tournament], TournamentEvent | None],
    invite: str | None = None,
) -> reads.Tournament:
    reads.visible(tournament_id, caller.id, invite)
    tournament = storage.load(tournament_id)
    with transaction.atomic():
        with storage.changing(tournament):
            storage.append(tournament, decide(tournament))
        return reads.find(tournament_id).shown_to(caller.id)

"""An organizer's corrections. Each answers with its event, or with None if there is nothing to change."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

import msgspec

from games.engine.errors import Invalid
from games.refusal import Refusal
from games.tournament import entries, progress
from games.tournament.events import Edited, Readmitted, RoundCalled
from games.tournament.settings import Settings
from games.tournament.state import Tournament


def edit(
    tournament: Tournament, given: Mapping[str, Any], now: datetime, *, renamed: bool, new_invite: str
) -> Edited | None:
    """`new_invite` is used if the tournament becomes private."""
    before = tournament.settings
    fields = [name for name, value in given.items() if value != getattr(before, name)]
    if not fields and not renamed:
        return None
    settings = msgspec.structs.replace(before, **given)
    if fields:
        entries.require_unended(tournament)
    if tournament.status == "open":
        settings.check(now)
        _check_field(tournament, settings)
    elif fixed := [name for name in fields if name != "round_start"]:
        raise Refusal(
            "tournament_not_open",
            f"After the start, `{fixed[0]}` is fixed. Only `name` and `round_start` can change.",
            reason="setting_fixed",
            params={"field": fixed[0]},
        )
    else:
        settings.check_round_start()
    invite = (tournament.invite or new_invite) if settings.visibility == "private" else None
    return Edited(settings, invite, ("name", *fields) if renamed else tuple(fields))


def call_round(tournament: Tournament, number: int) -> RoundCalled | None:
    if number <= max(len(tournament.rounds), tournament.called):
        return None
    entries.require_unended(tournament)
    wait = progress.interval(tournament)
    if wait and wait.round == number:
        return RoundCalled(number)
    if tournament.planned_rounds is None:
        why = "the tournament has not started"
    elif number > tournament.planned_rounds:
        why = f"the last is round {tournament.planned_rounds}"
    elif number > len(tournament.rounds) + 1 or tournament.resting_since is None:
        why = f"round {number - 1} has not ended" if number > 1 else "it starts by itself"
    else:
        why = "it starts by itself"
    raise Refusal("round_not_ready", f"Round {number} cannot be started: {why}.", params={"round": number})


def readmit(tournament: Tournament, entrant_id: str) -> Readmitted | None:
    entrant = tournament.entrants.get(entrant_id) or tournament.former[entrant_id]
    if entrant.status == "playing":
        return None
    entries.require_unended(tournament)
    if entrant.status == "disqualified":
        detail = "Their results were voided, so they cannot be taken back."
        raise Refusal("forbidden", detail, reason="entrant_disqualified")
    if tournament.status == "open":
        entries.require_place(tournament, entrant.kind)
    return Readmitted(entrant_id)


def _check_field(tournament: Tournament, settings: Settings) -> None:
    """The settings must suit those who have entered."""
    kinds = [entrant.kind for entrant in tournament.entrants.values() if entrant.kind != "ai"]
    if {"humans": "bot", "bots": "human"}.get(settings.entrants) in kinds:
        who = "Bots" if settings.entrants == "humans" else "People"
        raise Invalid(f"{who} have entered. Remove them first.", "entrants", reason="entrants_do_not_fit")
    count = len(kinds) + len(settings.ai)
    if count > settings.capacity:
        raise Invalid(
            f"That leaves room for {settings.capacity}, and {count} have entered.",
            "matches_per_pairing",
            reason="entrants_do_not_fit",
            params={"capacity": settings.capacity, "entrants": count},
        )

"""A tournament's changes as the API gives them."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from games.record.names import People
from games.tournament import events
from games.tournament.state import Noted
from games.tournament.views import TournamentEntrant, entrant_view


class TournamentChange(Struct):
    """One event of a tournament. Those of single matches show in its rounds instead."""

    version: int
    at: datetime
    type: Annotated[
        str,
        Meta(
            description="`edited`, `entered`, `withdrawn`, `readmitted`, `started`, `round_called`, "
            "`round_drawn`, `play_off_added`, `match_aborted`, `finished` or `cancelled`."
        ),
    ]
    entrant: TournamentEntrant | None
    reason: Annotated[str | None, Meta(description="The entrant's new status, or the `cancel_reason`.")]
    round: int | None
    fields: Annotated[tuple[str, ...], Meta(description="The settings that were edited.")]


def change_view(noted: Noted, people: People) -> TournamentChange:
    version, at, change, rounds = noted
    view = TournamentChange(version, at, events.TYPES[type(change)], None, None, None, ())
    if isinstance(change, events.RoundDrawn):
        view.round = rounds
    if isinstance(change, events.Entered | events.Withdrawn | events.Readmitted):
        view.entrant = entrant_view(change.entrant, people)
    if isinstance(change, events.Withdrawn | events.Cancelled):
        view.reason = change.reason
    if isinstance(change, events.RoundCalled | events.PlayOffAdded):
        view.round = change.round
    if isinstance(change, events.Edited):
        view.fields = change.fields
    return view

"""Rating a finished match: who is compared with whom, and what is stored."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from msgspec import Struct

from games.engine.game import Level
from games.ids import AI_PREFIX
from games.server.ratings import stream
from games.server.ratings.models import Rating, RatingChange
from games.server.ratings.skill import NEWCOMER, Skill, after_match

MEETINGS_A_DAY = 3


class Entrant(Struct, frozen=True):
    """A seat of a rated match: an account, or else an AI level."""

    account: str | None
    level: Level | None
    rank: int
    stayed: bool

    @property
    def player(self) -> str:
        return self.account or f"{AI_PREFIX}{self.level}"


def record(game: str, match_id: str, at: datetime, entrants: Sequence[Entrant], forfeit: bool) -> None:
    """Rate a match, once, in the transaction that gives it its place among the endings."""
    with transaction.atomic(savepoint=False):
        stream.of(game).lock()
        if RatingChange.objects.filter(match_id=match_id, cause="match").exists():
            return
        rated = stream.Rated(match_id, forfeit, _placings(game, at, entrants, forfeit))
        append(game, at, rated)


def append(game: str, at: datetime, event: stream.Rated | stream.Voided) -> None:
    """Store an event with its projections, in a transaction that holds the ladder's lock."""
    changes, ratings = stream.project(game, stream.of(game).append(at, event))
    RatingChange.objects.bulk_create(changes)
    Rating.objects.bulk_create(
        stream.with_kinds(ratings),
        update_conflicts=True,
        unique_fields=["player", "game"],
        update_fields=["rating", "deviation", "matches"],
    )


def _placings(game: str, at: datetime, entrants: Sequence[Entrant], forfeit: bool) -> list[stream.Placing]:
    skills = {entrant.player: NEWCOMER for entrant in entrants}
    played = dict.fromkeys(skills, 0)
    for row in Rating.objects.filter(game=game, player__in=list(skills)):
        skills[row.player], played[row.player] = Skill(row.rating, row.deviation), row.matches
    meetings = _recent_meetings(game, at, [entrant.account for entrant in entrants if entrant.account])

    def counts(one: Entrant, other: Entrant) -> bool:
        if one is other or (forfeit and one.stayed == other.stayed):
            return False
        return meetings[one.player, other.player] < MEETINGS_A_DAY

    placings = []
    for entrant in entrants:
        opponents = [other for other in entrants if counts(entrant, other)]
        before = skills[entrant.player]
        placings.append(
            stream.Placing(
                player=entrant.player,
                rank=entrant.rank,
                stayed=entrant.stayed,
                opponents=[other.player for other in opponents],
                before=before,
                after=after_match(before, entrant.rank, [(skills[o.player], o.rank) for o in opponents]),
                matches=played[entrant.player] + bool(opponents),
            )
        )
    return placings


def _recent_meetings(game: str, at: datetime, accounts: list[str]) -> Counter[tuple[str, str]]:
    """How often each two of the accounts were compared in the past day, whoever else was seated."""
    if len(accounts) < 2:
        return Counter()
    recent = RatingChange.objects.filter(
        game=game, player__in=accounts, at__gt=at - timedelta(days=1), opponents__overlap=accounts
    )
    return Counter(
        (player, opponent)
        for player, opponents in recent.values_list("player", "opponents")
        for opponent in opponents
        if opponent in accounts
    )

"""Rating a finished match: who is compared with whom, and what is stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from msgspec import Struct

from events.followers import Follower
from events.order import Recorded
from games.catalog import GAMES
from games.engine.game import Level
from games.ids import AI_PREFIX
from server.matches.models import Listing
from server.matches.storage import log, snapshots
from server.results.ratings import stream
from server.results.ratings.models import Rating, RatingChange
from server.results.ratings.skill import NEWCOMER, Skill, after_match, fixed_skills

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


def _rate(event: Recorded) -> None:
    match = snapshots.load(log.match_of(event)).match
    assert match.result is not None
    entrants = [
        Entrant(seat.account, seat.level, rank, stayed=seat.left is None)
        for seat, rank in zip(match.seats, match.result.ranks, strict=True)
    ]
    record(match.settings.game, match.id, event.at, entrants, match.result.reason == "forfeit")


def _of_rated_matches(events: Sequence[Recorded]) -> list[Recorded]:
    rated = Listing.objects.filter(id__in=map(log.match_of, events), rated=True)
    ids = set(rated.values_list("id", flat=True))
    return [event for event in events if log.match_of(event) in ids]


def _unrated() -> Iterable[str]:
    counted = Exists(RatingChange.objects.filter(match_id=OuterRef("id"), cause="match"))
    finished = Listing.objects.filter(rated=True, status="finished", game__in=list(GAMES))
    return finished.exclude(counted).values_list("id", flat=True)


FOLLOWER = Follower(
    "ratings", log.MATCHES, ["finished"], _rate, narrow=_of_rated_matches, unfollowed=_unrated
)


def record(game: str, match_id: str, at: datetime, entrants: Sequence[Entrant], forfeit: bool) -> None:
    """Rating a match again changes nothing."""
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
    stream.RATINGS.upsert([stream.RATINGS.values(row) for row in stream.with_kinds(ratings)])


def _placings(game: str, at: datetime, entrants: Sequence[Entrant], forfeit: bool) -> list[stream.Placing]:
    skills = {entrant.player: NEWCOMER for entrant in entrants}
    played = dict.fromkeys(skills, 0)
    for row in Rating.objects.filter(game=game, player__in=list(skills)):
        skills[row.player], played[row.player] = Skill(row.rating, row.deviation), row.matches
    fixed = fixed_skills(game)
    skills |= fixed
    meetings = _recent_meetings(game, at, [entrant.account for entrant in entrants if entrant.account])

    def counts(one: Entrant, other: Entrant) -> bool:
        if one is other or (forfeit and one.stayed == other.stayed):
            return False
        return meetings[one.player, other.player] < MEETINGS_A_DAY

    placings = []
    for entrant in entrants:
        opponents = [other for other in entrants if counts(entrant, other)]
        before = skills[entrant.player]
        after = after_match(before, entrant.rank, [(skills[other.player], other.rank) for other in opponents])
        placings.append(
            stream.Placing(
                player=entrant.player,
                rank=entrant.rank,
                stayed=entrant.stayed,
                opponents=[other.player for other in opponents],
                before=before,
                after=fixed.get(entrant.player, after),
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

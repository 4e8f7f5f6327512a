"""A game's ratings, best first and the provisional ones last, as they stood at one version of its ladder."""

from math import inf
from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta
from psycopg.sql import quote

from events.sql import query
from games.catalog import game_at
from games.engine.game import LEVELS, Level
from games.ids import AI_PREFIX
from server.results.ratings import stream
from server.results.ratings.skill import PROVISIONAL_ABOVE, fixed_skills
from server.results.ratings.standings import is_provisional

Kind: TypeAlias = Literal["player", "bot", "ai"]


class LadderRow(NamedTuple):
    player: str
    username: str | None
    kind: Kind
    rating: float
    deviation: float
    matches: int

    @property
    def provisional(self) -> bool:
        return is_provisional(self.deviation)

    @property
    def level(self) -> Level | None:
        return next((level for level in LEVELS if self.player == AI_PREFIX + level), None)


Count = Annotated[int, Meta(ge=0, lt=2**31)]


class Place(NamedTuple):
    """Where a row stands in one pass over a leaderboard: all that is needed to go on after it."""

    ladder_version: Count
    position: Count
    rank: Count
    rating: float
    player: str
    provisional: bool


_BELOW = f"""(r.deviation > {PROVISIONAL_ABOVE})::int = %(provisional)s::int
    AND r.rating <= %(rating)s AND (r.rating < %(rating)s OR r.player > %(player)s)"""
_LISTED = """r.matches > 0 AND r.player <> ALL(%(fixed)s)
    AND (r.kind = 'ai' OR (a.username IS NOT NULL AND NOT a.suspended))"""

_MATCHES_THEN = """
SELECT player, matches - (SELECT count(*) FROM rating_change c WHERE c.player = r.player AND c.game = r.game
                          AND c.version > %(version)s AND c.opponents <> '{}')
FROM rating r WHERE game = %(game)s AND player = ANY(%(fixed)s)
"""

# Those whose rating has changed since the pass began stand where they stood then.
_PAGE = f"""
WITH moved AS (
    SELECT player, count(*) FILTER (WHERE opponents <> '{{{{}}}}') AS counted FROM rating_change
    WHERE game = %(game)s AND version > %(version)s GROUP BY player
)
(SELECT r.player, a.username, r.kind, r.rating, r.deviation, r.matches
 FROM rating r LEFT JOIN account a ON a.id = r.player
 WHERE r.game = %(game)s AND r.player NOT IN (SELECT player FROM moved) AND {_BELOW} AND {_LISTED} {{of_kind}}
 ORDER BY r.rating DESC, r.player LIMIT %(count)s)
UNION ALL
(SELECT r.player, a.username, r.kind, r.rating, r.deviation, r.matches
 FROM (SELECT now.player, now.kind, was.rating, was.deviation, (now.matches - moved.counted)::int AS matches
       FROM moved JOIN rating now ON now.player = moved.player AND now.game = %(game)s,
       LATERAL (SELECT rating, deviation FROM rating_change
                WHERE player = moved.player AND game = %(game)s AND version <= %(version)s
                ORDER BY version DESC LIMIT 1) was) r
 LEFT JOIN account a ON a.id = r.player
 WHERE {_BELOW} AND {_LISTED} {{of_kind}})
ORDER BY rating DESC, player LIMIT %(count)s
"""


def page(game: str, kind: Kind | None, after: Place | None, count: int) -> list[tuple[Place, LadderRow]]:
    """Erased and suspended accounts are left out. Ratings that are shown alike share a rank."""
    game_at(game)
    place = after or Place(stream.of(game).last_version(), 0, 0, inf, "", provisional=False)
    found = _below(game, kind, place, count)
    if len(found) < count and not place.provisional:
        top = place._replace(rating=inf, player="", provisional=True)
        found += _below(game, kind, top, count - len(found))
    rows = []
    for row in found:
        position = place.position + 1
        alike = position > 1 and (row.provisional, round(row.rating)) == (
            place.provisional,
            round(place.rating),
        )
        rank = place.rank if alike else position
        place = Place(place.ladder_version, position, rank, row.rating, row.player, row.provisional)
        rows.append((place, row))
    return rows


def _below(game: str, kind: Kind | None, place: Place, count: int) -> list[LadderRow]:
    """The next rows among the provisional ones, or among the others: whichever the place is in."""
    fixed = fixed_skills(game)
    asked = {"game": game, "count": count, "version": place.ladder_version, "fixed": [*fixed]}
    # As a parameter, the kind would get the commonest one's plan, which reads every rating for another.
    found = query(
        _PAGE.format(of_kind=f"AND r.kind = {quote(kind)}" if kind else ""), asked | place._asdict()
    )
    rows = [LadderRow(*row) for row in found]
    if kind in (None, "ai") and not place.provisional:
        played: dict[str, int] = dict(query(_MATCHES_THEN, asked))
        rows += [
            LadderRow(player, None, "ai", skill.rating, skill.deviation, played.get(player, 0))
            for player, skill in fixed.items()
            if (-skill.rating, player) > (-place.rating, place.player)
        ]
    return sorted(rows, key=lambda row: (-row.rating, row.player))[:count]

"""A player's statistics, over the matches that one caller could list."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from events.sql import query
from games.catalog import GAMES, game_named
from games.ids import AI_PREFIX
from server.accounts import names
from server.accounts.models import Account
from server.results.reviews.trend import Trend, trend

RECENT = 50
OPPONENTS = 10
REVIEWED = 20

_COUNTED = """
WITH counted AS NOT MATERIALIZED (
    SELECT * FROM player_result r
    WHERE r.player = %(player)s AND r.game = ANY(%(games)s)
    AND (r.public OR EXISTS (SELECT FROM participant WHERE match_id = r.match AND account = %(caller)s::text))
    AND (%(opponent)s::text IS NULL OR EXISTS (
        SELECT FROM player_result o
        WHERE o.match = r.match AND o.player = %(opponent)s AND o.player <> r.player
    ))
)"""
_BY_GAME = f"{_COUNTED} SELECT game, count(*) FROM counted GROUP BY game ORDER BY 2 DESC, game"
_BY_SEATS = f"""{_COUNTED}
SELECT seats, count(*), count(*) FILTER (WHERE won), avg(score)::float8, max(score)
FROM counted GROUP BY ROLLUP (seats) ORDER BY seats NULLS FIRST"""
_SCORES = (
    f"{_COUNTED} SELECT score FROM counted WHERE score IS NOT NULL ORDER BY ended_at DESC LIMIT {RECENT}"
)
_REVIEWED = f"""{_COUNTED}
SELECT match FROM counted JOIN review USING (match) WHERE status = 'done'
ORDER BY ended_at DESC, match LIMIT {REVIEWED}"""
_OPPONENTS = f"""{_COUNTED}
SELECT o.player, count(*), count(*) FILTER (WHERE c.won),
       count(*) FILTER (WHERE c.rank < o.rank), count(*) FILTER (WHERE c.rank > o.rank)
FROM counted c JOIN player_result o ON o.match = c.match AND o.player <> c.player
GROUP BY o.player ORDER BY 2 DESC, o.player LIMIT {OPPONENTS}"""
_PARTS = f"""{_COUNTED}
SELECT part.key, avg(part.value::float8), count(*),
       max(breakdown->>'title'), bool_and((breakdown->'rates')::bool)
FROM counted, jsonb_each(breakdown->'parts') part GROUP BY part.key ORDER BY 2 DESC, part.key"""


class Totals(Struct):
    """Scores are of the games that the player played to the end, and null if there is none."""

    matches: int
    wins: int
    mean_score: float | None
    best_score: int | None


class HeadToHead(Struct):
    """The matches shared with one other player, and in how many this one finished `ahead` or `behind`."""

    opponent: Annotated[str, Meta(description="An account's id, or `ai:LEVEL`.")]
    name: str
    matches: int
    wins: int
    ahead: int
    behind: int


class BreakdownPart(Struct):
    """The mean of one figure, over the `matches` that have it."""

    name: str
    mean: float
    matches: int


class GameBreakdown(Struct):
    """A game's own figures, the largest first. With `rates`, each mean is a share from 0 to 1."""

    title: str
    rates: bool
    parts: list[BreakdownPart]


class PlayerStats(Totals):
    """Two games' scores do not compare, so with several there are none, and no `breakdown` or `trend`."""

    by_game: Annotated[dict[str, int], Meta(description="The number of matches of each game.")]
    by_seat_count: dict[str, Totals]
    recent_scores: Annotated[list[int], Meta(description=f"The last {RECENT}, oldest first.")]
    head_to_head: Annotated[list[HeadToHead], Meta(description=f"The {OPPONENTS} who were met most often.")]
    breakdown: GameBreakdown | None
    trend: Annotated[Trend | None, Meta(description=f"Over the last {REVIEWED} that have a review.")]


def of(player: str, caller: str | None, game: str | None = None, opponent: str | None = None) -> PlayerStats:
    games = list(GAMES) if game is None else [game_named(game).id]
    asked = {"player": player, "caller": caller, "games": games, "opponent": opponent}
    by_game: dict[str, int] = {row[0]: row[1] for row in query(_BY_GAME, asked)}
    one_game = len(by_game) == 1
    totals = {
        str(seats): Totals(matches, wins, mean if one_game else None, best if one_game else None)
        for seats, matches, wins, mean, best in query(_BY_SEATS, asked)
    }
    whole = totals.pop(str(None))
    return PlayerStats(
        matches=whole.matches,
        wins=whole.wins,
        mean_score=whole.mean_score,
        best_score=whole.best_score,
        by_game=by_game,
        by_seat_count=totals,
        recent_scores=[score for (score,) in reversed(query(_SCORES, asked))] if one_game else [],
        head_to_head=_head_to_head(asked),
        breakdown=_breakdown(asked) if one_game else None,
        trend=trend(player, [row[0] for row in reversed(query(_REVIEWED, asked))]) if one_game else None,
    )


def _head_to_head(asked: dict[str, Any]) -> list[HeadToHead]:
    rows = query(_OPPONENTS, asked)
    accounts = Account.objects.in_bulk([row[0] for row in rows])

    def name(player: str) -> str:
        if player.startswith(AI_PREFIX):
            return f"{player.removeprefix(AI_PREFIX).capitalize()} AI"
        return names.shown(accounts[player]) if player in accounts else names.ERASED

    return [HeadToHead(player, name(player), *counts) for player, *counts in rows]


def _breakdown(asked: dict[str, Any]) -> GameBreakdown | None:
    rows = query(_PARTS, asked)
    if not rows:
        return None
    title, rates = rows[0][3:]
    return GameBreakdown(title, rates, [BreakdownPart(*row[:3]) for row in rows])

"""A player's statistics, over the matches that one caller could list."""

from collections import Counter, defaultdict
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from events.sql import query
from games.catalog import GAMES, game_named
from games.ids import AI_PREFIX
from server.accounts import names
from server.accounts.models import Account
from server.results.reviews.trend import Trend, trend
from server.results.stats.models import EVERYONE
from server.results.stats.sums import RECENT, SCALE, Count, Sums, decode

OPPONENTS = 10
REVIEWED = 20
REVIEWED_AMONG = 500
"""Reviews are looked for among so many of a player's latest matches of a game."""

_SUMS = """
SELECT opponent, game, sums FROM unnest(%(viewers)s::text[]) v, unnest(%(opponents)s::text[]) o, LATERAL (
    SELECT * FROM player_totals WHERE player = %(player)s AND viewer = v AND opponent = o OFFSET 0) t
WHERE game = ANY(%(games)s)"""
_MOST_MET = """
SELECT v, g, -matches, opponent FROM unnest(%(viewers)s::text[]) v, unnest(%(games)s::text[]) g, LATERAL (
    SELECT matches, opponent FROM player_totals
    WHERE player = %(player)s AND viewer = v AND game = g AND opponent <> ''
    ORDER BY matches DESC, opponent LIMIT %(depth)s) t"""
_REVIEWED = f"""
SELECT match FROM (
    SELECT match, public, ended_at FROM player_result WHERE player = %(player)s AND game = %(game)s
    ORDER BY ended_at DESC LIMIT {REVIEWED_AMONG}) r
WHERE (SELECT status FROM review WHERE match = r.match) = 'done'
AND (public OR (SELECT true FROM participant WHERE match_id = r.match AND account = %(caller)s::text))
AND (%(opponent)s::text = ''
     OR (SELECT true FROM player_result WHERE match = r.match AND player = %(opponent)s))
ORDER BY ended_at DESC, match LIMIT {REVIEWED}"""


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
    trend: Annotated[
        Trend | None,
        Meta(description=f"Over the last {REVIEWED} with a review, of the last {REVIEWED_AMONG}."),
    ]


def of(player: str, caller: str | None, game: str | None = None, opponent: str | None = None) -> PlayerStats:
    games = list(GAMES) if game is None else [game_named(game).id]
    asked = {"player": player, "viewers": [EVERYONE, *filter(None, [caller])], "games": games}
    sums, by_game = Sums(), Counter[str]()
    for _, played, part in _sums(asked, [opponent or EVERYONE]):
        sums.add(part)
        by_game[played] += part.whole.matches
    one_game = len(by_game) == 1
    reviewed = asked | {"caller": caller, "game": min(by_game, default=""), "opponent": opponent or EVERYONE}
    return PlayerStats(
        **asdict(_totals(sums.whole, one_game)),
        by_game=dict(sorted(by_game.items(), key=lambda item: (-item[1], item[0]))),
        by_seat_count={
            str(seats): _totals(count, one_game) for seats, count in sorted(sums.by_seats.items())
        },
        recent_scores=[score for _, score in sums.recent] if one_game else [],
        head_to_head=_head_to_head(_against(asked, [opponent]) if opponent else _most_met(asked)),
        breakdown=_breakdown(sums) if one_game else None,
        trend=trend(player, [row[0] for row in reversed(query(_REVIEWED, reviewed))]) if one_game else None,
    )


def _sums(asked: dict[str, Any], opponents: list[str]) -> list[tuple[str, str, Sums]]:
    rows = query(_SUMS, asked | {"opponents": opponents})
    return [(opponent, game, decode(sums)) for opponent, game, sums in rows]


def _totals(count: Count, with_scores: bool) -> Totals:
    if not (with_scores and count.scored):
        return Totals(count.matches, count.wins, None, None)
    return Totals(count.matches, count.wins, count.score / count.scored, count.best)


def _against(asked: dict[str, Any], opponents: list[str]) -> list[tuple[str, Sums]]:
    """The most often met first."""
    found: defaultdict[str, Sums] = defaultdict(Sums)
    for opponent, _, part in _sums(asked, opponents):
        found[opponent].add(part)
    return sorted(found.items(), key=lambda item: (-item[1].whole.matches, item[0]))


def _most_met(asked: dict[str, Any]) -> list[tuple[str, Sums]]:
    """Fagin's threshold algorithm: read down each game's and viewer's list until nobody unread can matter."""
    depth = OPPONENTS
    while True:
        lists: defaultdict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
        for viewer, game, fewness, opponent in query(_MOST_MET, asked | {"depth": depth}):
            lists[viewer, game].append((fewness, opponent))
        best = _against(asked, list({each for met in lists.values() for _, each in met}))[:OPPONENTS]
        if not (lasts := [max(met) for met in lists.values() if len(met) == depth]):
            return best
        threshold = sum(fewness for fewness, _ in lasts), max(opponent for _, opponent in lasts)
        if (-best[-1][1].whole.matches, best[-1][0]) <= threshold:
            return best
        depth *= 4


def _head_to_head(met: list[tuple[str, Sums]]) -> list[HeadToHead]:
    accounts = Account.objects.in_bulk([player for player, _ in met])

    def name(player: str) -> str:
        if player.startswith(AI_PREFIX):
            return f"{player.removeprefix(AI_PREFIX).capitalize()} AI"
        return names.shown(accounts[player]) if player in accounts else names.ERASED

    return [
        HeadToHead(player, name(player), sums.whole.matches, sums.whole.wins, sums.ahead, sums.behind)
        for player, sums in met
    ]


def _breakdown(sums: Sums) -> GameBreakdown | None:
    parts = [
        BreakdownPart(name, total / (SCALE * count), count) for name, (total, count) in sums.parts.items()
    ]
    parts.sort(key=lambda part: (-part.mean, part.name))
    return GameBreakdown(sums.title, sums.rates, parts) if parts else None

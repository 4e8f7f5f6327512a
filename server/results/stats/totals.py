"""Adding results up as they come, so that reading statistics costs the same however many there are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import msgspec

from events.jobs import milliseconds
from events.projections import Projection, Source, Table
from events.sql import hold_lock, query
from games.ids import AI_PREFIX
from server.results.stats.models import EVERYONE, PlayerResult, PlayerTotals
from server.results.stats.sums import SCALE, Count, Sums, decode

_Totals: TypeAlias = defaultdict[tuple[str, str, str, str], Sums]
"""By player, viewer, opponent and game."""

_TABLE = Table(PlayerTotals, "player")
_RESULT = f"""
player, game, seats, rank, won, score, breakdown::text, ended_at,
(SELECT json_object_agg(o.player, o.rank)::text FROM player_result o WHERE o.match = r.match),
CASE WHEN NOT public THEN ARRAY(
    SELECT account FROM participant WHERE match_id = r.match AND NOT starts_with(account, '{AI_PREFIX}')
) END"""
_STORED = """
SELECT player, viewer, opponent, game, sums FROM player_totals
JOIN unnest(%s::text[], %s::text[], %s::text[], %s::text[]) k (player, viewer, opponent, game)
USING (player, viewer, opponent, game)"""
_AT_ONCE = 1000


def add(match_id: str) -> None:
    """Those of the match's results that have not been added yet. Call it in a transaction."""
    _lock()
    totals: _Totals = defaultdict(Sums)
    marking = (
        f"UPDATE player_result r SET counted = true WHERE match = %s AND NOT counted RETURNING {_RESULT}"
    )
    _sum_up(query(marking, (match_id,)), totals)
    if totals:
        for player, viewer, opponent, game, sums in query(
            _STORED, list(map(list, zip(*totals, strict=True)))
        ):
            totals[player, viewer, opponent, game].add(decode(sums))
        _TABLE.upsert([_TABLE.values(row) for row in _rows(totals)])


def _sum_up(results: Iterable[Sequence[Any]], totals: _Totals) -> None:
    for player, game, seats, rank, won, score, breakdown, ended_at, ranks, viewers in results:
        if player.startswith(AI_PREFIX):
            continue
        one = Sums({seats: Count(1, int(won), int(score is not None), score or 0, score)})
        one.recent = [] if score is None else [(milliseconds(ended_at), score)]
        if (own := msgspec.json.decode(breakdown or "null")) and own["parts"]:
            one.parts = {name: (round(value * SCALE), 1) for name, value in own["parts"].items()}
            one.title, one.rates = own.get("title", ""), own.get("rates", False)
        for opponent, theirs in msgspec.json.decode(ranks).items():
            one.ahead, one.behind = int(rank < theirs), int(rank > theirs)
            for viewer in [EVERYONE] if viewers is None else viewers:
                totals[player, viewer, EVERYONE if opponent == player else opponent, game].add(one)


def _rows(totals: _Totals) -> Iterator[PlayerTotals]:
    for (player, viewer, opponent, game), sums in totals.items():
        yield PlayerTotals(player, viewer, opponent, game, sums.whole.matches, sums.encoded())


def _of(player: str) -> _Totals:
    matches = list(PlayerResult.objects.filter(player=player, counted=True).values_list("match", flat=True))
    totals: _Totals = defaultdict(Sums)
    for start in range(0, len(matches), _AT_ONCE):
        some = matches[start : start + _AT_ONCE]
        found = f"SELECT {_RESULT} FROM unnest(%s::text[]) id, LATERAL ("
        found += "SELECT * FROM player_result WHERE match = id AND player = %s OFFSET 0) r"
        _sum_up(query(found, (some, player)), totals)
    return totals


def _players() -> list[str]:
    rows = query("SELECT player FROM player_result UNION SELECT player FROM player_totals ORDER BY 1")
    return [player for (player,) in rows if not player.startswith(AI_PREFIX)]


def _lock(_player: str = "") -> None:
    hold_lock("totals")


TOTALS = Projection("totals", Source("totals:", "Player", _of, _lock, _players), [_TABLE], _rows)

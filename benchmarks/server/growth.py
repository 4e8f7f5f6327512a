"""Whether any list, filter or sweep of the queue slows down as its table grows tenfold."""

import time
from statistics import median

import psutil

from benchmarks.server.rig import SCALE, Rig, report, serving
from benchmarks.server.wire import Wire, connect

SIZES = [round(rows * SCALE) for rows in (10_000, 100_000)]
ROUNDS = 15

# Ended public matches, with an account and a rating for each. A veteran sat in half of them.
_STOCK = """
CREATE TEMP TABLE n AS SELECT g, 'm' || lpad(g::text, 19, '0') AS id,
    timestamptz '2020-01-01Z' + g * interval '100 days' / {rows} AS t FROM generate_series(1, {rows}) g;
INSERT INTO account (id, username, kind, password, created_at, suspended)
    SELECT 'a' || g, 'user' || g, 'player', '', t, false FROM n;
INSERT INTO rating (player, game, rating, deviation, matches)
    SELECT 'a' || g, 'ninjato', 1000 + random() * 1000, 100, 5 FROM n;
INSERT INTO listing (id, game, status, public, origin, rated, joinable, ai_only, invitations, listed_at)
    SELECT id, 'ninjato', 'finished', true, (ARRAY['queue', 'created'])[g % 2 + 1], g % 2 = 0, false, false,
           0, t FROM n;
INSERT INTO ending (number, match_id) SELECT 1000 + g, id FROM n;
INSERT INTO participant (match_id, account, creator, seated, invited, listed_at, ended_at)
    SELECT id, who, false, true, false, t, t
    FROM n, LATERAL (VALUES ((ARRAY['{veteran}', 'ai:easy'])[g % 2 + 1]), ('a' || g)) seats (who);
INSERT INTO snapshot (id, game, version, accounts, owner, layout, body)
    SELECT n.id, game, version, accounts, owner, layout,
           overlay(body PLACING n.id::bytea FROM position(s.id::bytea IN body))
    FROM n, (SELECT * FROM snapshot WHERE id = '{model}') s;
"""
_CROWD = """
INSERT INTO queue_entry (id, account_id, game, players, rated, pace, opponents, created_at, expires_at)
    SELECT id, id, 'ninjato', 3, false, 'daily', 'bots', now(), now() + interval '1 day'
    FROM account WHERE username LIKE 'user%' LIMIT {rows};
INSERT INTO account (id, username, kind, password, created_at, suspended)
    VALUES ('bot', 'bot', 'bot', '', now(), false);
INSERT INTO queue_entry (id, account_id, game, players, rated, pace, opponents, created_at, expires_at)
    VALUES ('bot', 'bot', 'ninjato', 3, false, 'daily', 'humans', now(), now() + interval '1 day');
INSERT INTO job (work, id, owner, due) VALUES ('pairing', 'ninjato 3 casual daily', '', 0)
    ON CONFLICT DO NOTHING;
"""

_FILTERS = (
    *("", "status=open", "status=aborted", "joinable=true", "invited=true", "my_turn=true", "mine=true"),
    *("mine=false", "mine=true&status=aborted", "rated=true", "rated=true&origin=created", "origin=fork"),
    *("game=strawberry-ninja", "player=user77", "player=nobody", "player=ai:easy", "player=ai:hard"),
    *("opponent=user78", "opponent=ai:easy", "player=ai:easy&rated=true", "order=deadline"),
    *("since=2020-02-01T00:00:00Z", "until=2020-02-01T00:00:00Z", "tournament=none"),
)
PATHS = (
    *(f"/matches?{each}" for each in _FILTERS),
    *("/exports?origin=fork", "/exports?player=nobody", "/players/user77", "/queue"),
    *(f"/leaderboards/ninjato?{kind}" for kind in ("", "kind=bot", "kind=ai")),
)


async def _guest(port: int) -> tuple[str, str]:
    async with connect(port, "") as wire:
        made = await wire.post("/accounts", {})
    return made["token"], made["account"]["id"]


async def _stock(rig: Rig, rows: int) -> tuple[str, str]:
    """The tokens of a newcomer and of the veteran."""
    (newcomer, _), (veteran, account) = await _guest(rig.port), await _guest(rig.port)
    async with connect(rig.port, newcomer) as wire:
        model = (await wire.post("/matches", {"game": "ninjato", "seats": ["me", "me"]}))["id"]
        await wire.post(f"/matches/{model}/resign", {})
    rig.database.execute(_STOCK.format(rows=rows, veteran=account, model=model).encode())
    rig.database.execute("VACUUM ANALYZE")
    return newcomer, veteran


async def _seconds(wire: Wire, path: str) -> float:
    began = time.perf_counter()
    await wire.send("GET", path)
    return time.perf_counter() - began


async def compare(what: str, small: tuple[Wire, str], large: tuple[Wire, str]) -> None:
    """Each is a connection and a path."""
    # By turns, so that whatever else the machine does falls on both.
    pairs = [(await _seconds(*small), await _seconds(*large)) for _ in range(ROUNDS)]
    before, after = (median(times) * 1000 for times in zip(*pairs, strict=True))
    report(what, f"{after:.1f} / {before:.1f} ms = {after / before:.2f}", "within 1.5")


def _sweep_seconds(rig: Rig, crowd: int) -> float:
    """The sweeper's processor time a second, while a crowd waits that one bot cannot seat."""
    rig.database.execute(_CROWD.format(rows=crowd).encode())
    rig.database.execute("ANALYZE queue_entry")
    sweeper, seconds = psutil.Process(rig.served.pids()["sweeper"]), 5
    before = sum(sweeper.cpu_times()[:2])
    time.sleep(seconds)
    return (sum(sweeper.cpu_times()[:2]) - before) / seconds


async def run() -> None:
    with serving() as small_rig, serving() as large_rig:
        few, many = await _stock(small_rig, SIZES[0]), await _stock(large_rig, SIZES[1])
        for caller, one, other in zip(("Newcomer", "Veteran"), few, many, strict=True):
            async with connect(small_rig.port, one) as small, connect(large_rig.port, other) as large:
                for path in PATHS:
                    await compare(f"{caller}: {path}", (small, path), (large, path))
        before, after = _sweep_seconds(small_rig, SIZES[0] // 10), _sweep_seconds(large_rig, SIZES[1] // 10)
        figure = f"{after * 1000:.0f} / {before * 1000:.0f} ms = {after / before:.1f}"
        report(f"A sweep of the queue, {SIZES[1] // 10} waiting against a tenth", figure, "at most 10")

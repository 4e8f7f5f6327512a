"""Stocking a server with a long tournament and with a long career. It runs in a process of its own."""

import os

import django

_ACCOUNTS = """
INSERT INTO account (id, username, kind, password, created_at, suspended)
SELECT %(name)s || g, %(name)s || g, 'player', '', now(), false FROM generate_series(0, %(count)s::int) g"""
# Public matches of the first account against the others, of whom the earlier are met more often.
_RESULTS = """
INSERT INTO player_result (match, player, game, public, seats, rank, won, score, breakdown, ended_at, counted)
SELECT %(name)s || g, player, 'ninjato', true, 2, rank, rank = 1, g %% 100,
       '{"title": "Honor", "rates": false, "parts": {"Rumors": 12, "Clans": 30}}',
       now() - g * interval '1 s', true
FROM (SELECT g, 1 + floor(random() ^ 2 * %(count)s::int) AS rival
      FROM generate_series(1, %(matches)s::int) g) n,
     LATERAL (VALUES (%(name)s || 0, 1 + g %% 2), (%(name)s || rival, 2 - g %% 2)) seats (player, rank)"""


def connect(database_url: str) -> None:
    os.environ.update(
        DATABASE_URL=database_url, TATAMI_SECRET_KEY="x", DJANGO_SETTINGS_MODULE="config.settings"
    )
    django.setup()


def career(name: str, matches: int) -> str:
    """Returns the player's name. Only their own totals are made."""
    from events.sql import query
    from server.results.stats.totals import TOTALS

    sizes = {"name": name, "count": matches // 10, "matches": matches}
    query(_ACCOUNTS, sizes)
    query(_RESULTS, sizes)
    query("ANALYZE player_result")
    TOTALS.write(player := f"{name}0", TOTALS.source.fold(player))
    query("ANALYZE account, player_totals")
    return player


def round_robin(name: str, entrants: int) -> str:
    """One that has been played to its end. Returns its id."""
    import msgspec

    from events import clock, store
    from events.sql import query
    from games.tournament import entries, events, fold, progress
    from games.tournament.settings import Settings
    from server.tournaments import storage

    query(_ACCOUNTS, {"name": name, "count": entrants})
    storage.create(name, events.Created(f"{name}0", Settings(game="ninjato", format="round_robin"), None))
    tournament, stored = storage.load(name), list[store.Stored]()

    def add(change: events.TournamentEvent | None) -> None:
        assert change is not None
        fold.apply(tournament, at := clock.now(), change)
        body = msgspec.json.encode(change).decode()
        stored.append(store.Stored(tournament.version, events.TYPES[type(change)], 1, at, body))

    with storage.changing(tournament):
        for number in range(1, entrants + 1):
            add(events.Entered(f"{name}{number}", "human"))
        add(entries.start(tournament, lambda _: (0,)))
        while change := progress.next_change(tournament, clock.now()):
            add(change)
        for ready in progress.ready_matches(tournament):
            match = f"{ready.round}-{ready.table}"
            add(events.MatchStarted(ready.round, ready.table, ready.number, match, ready.seats))
            add(events.MatchFinished(match, (1, 2) if hash(match) % 2 else (2, 1)))
        add(progress.next_change(tournament, clock.now()))
        store.append(storage.PREFIX + name, stored)
        # No follower is to be kept busy with these.
        query("DELETE FROM event_marker WHERE xmin = pg_current_xact_id()::xid")
    return name

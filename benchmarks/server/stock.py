"""Filling a database quickly, with copies of real matches under new ids."""

from collections.abc import Sequence

from benchmarks.server.rig import Rig

# The transaction deletes its own markers, so that no follower is kept busy with the copies.
_COPY = """
CREATE TEMP TABLE copies AS
    SELECT source, substr(md5(random()::text), 1, 20) AS id, row_number() OVER () AS number
    FROM unnest(ARRAY[{sources}]) source, generate_series(1, {times});
INSERT INTO event (stream, version, type, schema, at, body)
    SELECT 'm:' || c.id, version, type, schema, at, body FROM copies c JOIN event ON stream = 'm:' || source;
INSERT INTO snapshot (id, game, version, accounts, decider, work, due, owner, layout, body)
    SELECT c.id, game, version, accounts, decider, work, due, owner, layout,
           overlay(body PLACING c.id::bytea FROM position(source::bytea IN body))
    FROM copies c JOIN snapshot s ON s.id = source;
INSERT INTO listing (id, game, status, public, origin, rated, joinable, ai_only, invitations, listed_at)
    SELECT c.id, game, status, public, origin, rated, joinable, ai_only, invitations, listed_at
    FROM copies c JOIN listing l ON l.id = source;
INSERT INTO participant (match_id, account, creator, seated, invited, listed_at, ended_at)
    SELECT id, account, creator, seated, invited, listed_at, ended_at
    FROM copies JOIN participant ON match_id = source;
WITH ended AS (
    INSERT INTO ending (number, match_id)
    SELECT (SELECT max(number) FROM ending) + c.number, id FROM copies c JOIN ending ON match_id = source
    RETURNING *)
INSERT INTO event (stream, version, type, schema, at, body)
    SELECT 'endings', number, 'ended', 1, now(), json_build_object('match', match_id)::text FROM ended;
DELETE FROM event_marker WHERE xmin = pg_current_xact_id()::xid;
DROP TABLE copies;
"""


def copy_matches(rig: Rig, ids: Sequence[str], times: int, *, settle: bool = True) -> None:
    rig.database.execute(_COPY.format(sources=", ".join(f"'{each}'" for each in ids), times=times).encode())
    if settle:
        rig.database.execute("VACUUM ANALYZE event, snapshot, listing, participant, meeting")

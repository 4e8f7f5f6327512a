import django.db.models.deletion
from django.db import migrations, models

from events.migrations._side_by_side import forget

# All that is stored has had its effects, but for the pending endings. Each follower is told of those again,
# which harms none that has heard already.
_FOLLOW = """
INSERT INTO follower (name, position)
SELECT name, (SELECT coalesce(max(last), 0) FROM event_order) FROM unnest(ARRAY[
    'ending', 'ratings', 'statistics', 'notices', 'reminders', 'tournament_results', 'tournament_notices'
]) name;
INSERT INTO job (work, id, owner, due)
SELECT 'retry', name || ' m:' || s.id || ' ' || s.version, '', extract(epoch FROM p.at) * 1000
FROM pending_ending p JOIN snapshot s ON s.id = p.match JOIN listing l ON l.id = s.id,
     unnest(ARRAY['ending', 'ratings', 'statistics']) name
WHERE name = 'ending' OR l.status = 'finished' ON CONFLICT DO NOTHING;
INSERT INTO ending (number, match_id)
SELECT version, body::json ->> 'match' FROM event WHERE stream = 'endings';
DELETE FROM pending_ending;
"""
# Version 1 leaves its endings to the followers, names a snapshot's owner its sponsor, and looks for the
# downtime beside the beat.
_FOR_VERSION_1 = """
CREATE RULE followed AS ON INSERT TO pending_ending DO INSTEAD NOTHING;
ALTER TABLE snapshot ADD sponsor text;
CREATE FUNCTION sponsor_owns() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN NEW.owner = NEW.sponsor; NEW.sponsor = NULL; RETURN NEW; END $$;
CREATE TRIGGER sponsor_owns BEFORE INSERT OR UPDATE OF sponsor ON snapshot
    FOR EACH ROW WHEN (NEW.sponsor IS NOT NULL) EXECUTE FUNCTION sponsor_owns();
CREATE FUNCTION copy_downtime() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    NEW.downtime = coalesce((
        SELECT (body::json ->> 'downtime')::bigint FROM event WHERE stream = 'outages'
        ORDER BY version DESC LIMIT 1), 0);
    RETURN NEW;
END $$;
CREATE TRIGGER copy_downtime BEFORE INSERT OR UPDATE ON heartbeat
    FOR EACH ROW WHEN (NEW.name = 'service') EXECUTE FUNCTION copy_downtime();
"""


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_label_account"),
        ("events", "0002_order_followers_and_jobs"),
    ]

    operations = [
        # Waits for version 1 to finish any ending that it has in hand.
        migrations.RunSQL("LOCK pending_ending"),
        migrations.RenameField("snapshot", "sponsor", "owner"),
        forget(
            migrations.RenameField("idempotencykey", "match", "made"),
            migrations.AlterField("idempotencykey", "made", models.TextField(db_column="match")),
            migrations.RemoveField("heartbeat", "downtime"),
            migrations.RemoveIndex("listing", "listing_ending"),
            migrations.RemoveField("listing", "ending"),
            migrations.DeleteModel("PendingEnding"),
        ),
        migrations.CreateModel(
            "Ending",
            [
                ("number", models.IntegerField(primary_key=True, serialize=False)),
                (
                    "match",
                    models.ForeignKey(
                        "matches.listing", django.db.models.deletion.DO_NOTHING, db_constraint=False
                    ),
                ),
            ],
            {"db_table": "ending"},
        ),
        migrations.RunSQL([_FOLLOW, _FOR_VERSION_1]),
    ]

import django.db.models.deletion
from django.db import migrations, models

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
DELETE FROM heartbeat WHERE name = 'worker' OR starts_with(name, 'settled:');
"""


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_label_account"),
        ("events", "0002_order_followers_and_jobs"),
    ]

    operations = [
        migrations.RenameField("snapshot", "sponsor", "owner"),
        migrations.RenameField("idempotencykey", "match", "made"),
        migrations.RenameField("heartbeat", "at", "seen_at"),
        migrations.RemoveField("heartbeat", "downtime"),
        migrations.RemoveIndex("listing", "listing_ending"),
        migrations.RemoveField("listing", "ending"),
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
        migrations.RunSQL([_FOLLOW]),
        migrations.DeleteModel("PendingEnding"),
    ]

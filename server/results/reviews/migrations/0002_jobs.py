from django.db import migrations

from events.migrations._side_by_side import adopt, forget

_JOBS = """
INSERT INTO job (work, id, owner, due)
SELECT 'review', match, coalesce(asked_by, ''), extract(epoch FROM asked_at) * 1000
FROM {rows} WHERE status IN ('queued', 'running')
"""


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial"), ("events", "0002_order_followers_and_jobs")]

    operations = [
        adopt("review", _JOBS),
        forget(
            migrations.RemoveField("storedreview", "waiting_since"),
            migrations.RemoveField("storedreview", "leased_until"),
            migrations.RemoveField("storedreview", "attempts"),
        ),
        migrations.RunSQL(
            "ALTER TABLE review ALTER waiting_since SET DEFAULT now(), ALTER attempts SET DEFAULT 0"
        ),
    ]

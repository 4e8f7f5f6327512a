from django.db import migrations

_JOBS = """
INSERT INTO job (work, id, owner, due)
SELECT 'review', match, coalesce(asked_by, ''), extract(epoch FROM asked_at) * 1000
FROM review WHERE status IN ('queued', 'running')
"""


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial"), ("events", "0002_order_followers_and_jobs")]

    operations = [
        migrations.RunSQL([_JOBS]),
        migrations.RemoveField("storedreview", "waiting_since"),
        migrations.RemoveField("storedreview", "leased_until"),
        migrations.RemoveField("storedreview", "attempts"),
    ]

from django.db import migrations

from events.migrations._side_by_side import forget

_JOBS = """
INSERT INTO job (work, id, owner, due)
SELECT 'retry', 'statistics m:' || s.id || ' ' || s.version, '', extract(epoch FROM now()) * 1000
FROM uncounted_match u JOIN snapshot s ON s.id = u.match ON CONFLICT DO NOTHING
"""


class Migration(migrations.Migration):
    dependencies = [("stats", "0001_initial"), ("events", "0002_order_followers_and_jobs")]

    operations = [
        migrations.RunSQL([_JOBS, "DELETE FROM uncounted_match"]),
        forget(migrations.DeleteModel("Uncounted")),
    ]

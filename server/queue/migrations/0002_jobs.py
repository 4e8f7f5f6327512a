from django.db import migrations

_JOBS = """
INSERT INTO job (work, id, owner, due)
SELECT DISTINCT 'pairing',
       concat_ws(' ', game, players, CASE WHEN rated THEN 'rated' ELSE 'casual' END, pace),
       '', extract(epoch FROM now()) * 1000
FROM queue_entry
"""


class Migration(migrations.Migration):
    dependencies = [("queue", "0001_initial"), ("events", "0002_order_followers_and_jobs")]

    operations = [
        migrations.RunSQL([_JOBS]),
    ]

from django.db import migrations

from events.migrations._side_by_side import adopt

_JOBS = """
INSERT INTO job (work, id, owner, due)
SELECT DISTINCT 'pairing',
       concat_ws(' ', game, players, CASE WHEN rated THEN 'rated' ELSE 'casual' END, pace),
       '', extract(epoch FROM now()) * 1000
FROM {rows}
"""


class Migration(migrations.Migration):
    dependencies = [("queue", "0001_initial"), ("events", "0002_order_followers_and_jobs")]

    operations = [
        adopt("queue_entry", _JOBS),
    ]

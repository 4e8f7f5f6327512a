from django.db import migrations

from events.migrations._side_by_side import adopt

_JOBS = """
INSERT INTO job (work, id, owner, due)
SELECT 'tournament', id, id, extract(epoch FROM now()) * 1000 FROM {rows} WHERE NOT settled
"""


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial"), ("events", "0002_order_followers_and_jobs")]

    operations = [
        adopt("tournament", _JOBS),
    ]

from django.db import migrations

_JOBS = """
INSERT INTO job (work, id, owner, due)
SELECT 'tournament', id, id, extract(epoch FROM now()) * 1000 FROM tournament WHERE NOT settled
"""


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial"), ("events", "0002_order_followers_and_jobs")]

    operations = [
        migrations.RunSQL([_JOBS]),
    ]

from django.db import migrations

# A match with fewer results than seats had a player in several seats. The follower counts it again.
_JOBS = """
INSERT INTO job (work, id, owner, due)
SELECT 'retry', 'statistics m:' || s.id || ' ' || s.version, '', extract(epoch FROM now()) * 1000
FROM snapshot s
WHERE s.id IN (SELECT match FROM player_result GROUP BY match HAVING count(*) < max(seats))
ON CONFLICT DO NOTHING
"""


class Migration(migrations.Migration):
    dependencies = [("stats", "0002_followed")]

    operations = [migrations.RunSQL([_JOBS], migrations.RunSQL.noop)]

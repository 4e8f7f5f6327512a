from django.db import migrations

_JOBS = """
INSERT INTO job (work, id, owner, due)
SELECT DISTINCT 'recovery', email, '', extract(epoch FROM now()) * 1000 FROM recovery_request
UNION ALL
-- A look that is due after the time for a warning gives none, and so none is given twice.
SELECT 'reminder', s.id, '', CASE WHEN r.due = s.due AND r.warn_at IS NULL THEN s.due ELSE 0 END
FROM snapshot s JOIN listing l ON l.id = s.id AND l.status = 'running'
LEFT JOIN deadline_reminder r ON r.match_id = s.id
"""


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0001_initial"),
        ("matches", "0002_storage"),
        ("events", "0002_order_followers_and_jobs"),
    ]

    operations = [
        migrations.RunSQL([_JOBS]),
        migrations.DeleteModel("RecoveryRequest"),
        migrations.DeleteModel("Reminder"),
    ]

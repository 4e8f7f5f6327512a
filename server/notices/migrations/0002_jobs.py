from django.db import migrations

from events.migrations._side_by_side import forget

_RECOVERIES = """
INSERT INTO job (work, id, owner, due)
SELECT DISTINCT 'recovery', email, '', extract(epoch FROM now()) * 1000 FROM recovery_request
"""
_REMINDERS = """
INSERT INTO job (work, id, owner, due)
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
        migrations.RunSQL([_RECOVERIES, "DELETE FROM recovery_request", _REMINDERS]),
        forget(migrations.DeleteModel("RecoveryRequest"), migrations.DeleteModel("Reminder")),
    ]

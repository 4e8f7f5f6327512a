from django.db import migrations

# A room that has all seven kinds got them by default.
_MUTE = """
UPDATE webhook SET events = array_remove(events, 'message')
WHERE channel IN ('slack', 'discord', 'ntfy') AND cardinality(events) = 7;
DELETE FROM webhook_delivery d USING webhook w
WHERE w.id = d.webhook_id AND d.event = 'message' AND d.due_at IS NOT NULL AND 'message' <> ALL(w.events);
"""


class Migration(migrations.Migration):
    dependencies = [("webhooks", "0002_destinations")]
    operations = [migrations.RunSQL(_MUTE)]

from django.db import migrations, models

from events.migrations._side_by_side import adopt, forget

_JOBS = """
INSERT INTO job (work, id, owner, due)
SELECT CASE WHEN mailed THEN 'mail' ELSE 'delivery' END, id,
       CASE WHEN mailed THEN 'mail' WHEN slow THEN 'slow' ELSE owner_id END, extract(epoch FROM now()) * 1000
FROM destination, LATERAL (SELECT right(channel, 4) = 'mail' AS mailed) kind
WHERE id IN (SELECT destination_id FROM {rows} WHERE due_at IS NOT NULL)
"""
# Version 1 keeps its names. It finds every destination leased, and so leaves the sending to version 2.
_FOR_VERSION_1 = """
CREATE VIEW webhook AS SELECT *, address AS url FROM destination;
CREATE VIEW webhook_delivery AS SELECT *, destination_id AS webhook_id FROM delivery;
ALTER TABLE destination ALTER leased_until SET DEFAULT '9999-01-01';
UPDATE destination SET leased_until = DEFAULT;
"""


class Migration(migrations.Migration):
    dependencies = [("webhooks", "0003_no_talk_in_rooms"), ("events", "0002_order_followers_and_jobs")]

    operations = [
        forget(
            migrations.RemoveField("destination", "attempted_at"),
            migrations.RemoveField("destination", "leased_until"),
        ),
        migrations.RemoveIndex("delivery", "delivery_due"),
        migrations.AlterField("destination", "address", models.TextField()),
        migrations.AlterField(
            "delivery",
            "destination",
            models.ForeignKey("webhooks.destination", models.CASCADE, db_constraint=False, db_index=False),
        ),
        migrations.AlterModelTable("destination", "destination"),
        migrations.AlterModelTable("delivery", "delivery"),
        adopt("delivery", _JOBS),
        migrations.RunSQL([_FOR_VERSION_1]),
    ]

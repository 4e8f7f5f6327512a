from django.db import migrations, models

_JOBS = """
INSERT INTO job (work, id, owner, due)
SELECT CASE WHEN mailed THEN 'mail' ELSE 'delivery' END, id,
       CASE WHEN mailed THEN 'mail' WHEN slow THEN 'slow' ELSE owner_id END, extract(epoch FROM now()) * 1000
FROM webhook, LATERAL (SELECT right(channel, 4) = 'mail' AS mailed) kind
WHERE id IN (SELECT webhook_id FROM webhook_delivery WHERE due_at IS NOT NULL)
"""


class Migration(migrations.Migration):
    dependencies = [("webhooks", "0003_no_talk_in_rooms"), ("events", "0002_order_followers_and_jobs")]

    operations = [
        migrations.RunSQL([_JOBS]),
        migrations.RemoveField("destination", "attempted_at"),
        migrations.RemoveField("destination", "leased_until"),
        migrations.RemoveIndex("delivery", "delivery_due"),
        migrations.AlterField("destination", "address", models.TextField()),
        migrations.AlterField(
            "delivery",
            "destination",
            models.ForeignKey("webhooks.destination", models.CASCADE, db_constraint=False, db_index=False),
        ),
        migrations.AlterModelTable("destination", "destination"),
        migrations.AlterModelTable("delivery", "delivery"),
    ]

"""Devices and mailboxes share the table of webhooks. No table or column is renamed."""

from django.contrib.postgres.indexes import HashIndex
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("webhooks", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveIndex("delivery", "delivery_history"),
                migrations.RemoveIndex("delivery", "delivery_next"),
                migrations.RenameModel("Webhook", "Destination"),
                migrations.RenameField("destination", "url", "address"),
                migrations.AlterField("destination", "address", models.TextField(db_column="url")),
                migrations.RenameField("delivery", "webhook", "destination"),
                migrations.AlterField(
                    "delivery",
                    "destination",
                    models.ForeignKey(
                        "webhooks.destination",
                        on_delete=models.CASCADE,
                        db_column="webhook_id",
                        db_constraint=False,
                        db_index=False,
                    ),
                ),
                migrations.AddIndex(
                    "delivery", models.Index(fields=["destination", "created_at"], name="delivery_history")
                ),
                migrations.AddIndex(
                    "delivery",
                    models.Index(
                        fields=["destination", "due_at"],
                        condition=models.Q(due_at__isnull=False),
                        name="delivery_next",
                    ),
                ),
            ]
        ),
        migrations.AddField("destination", "channel", models.TextField(db_default="standard")),
        migrations.AddField(
            "destination",
            "login",
            models.ForeignKey(
                "accounts.token",
                null=True,
                on_delete=models.DO_NOTHING,
                db_constraint=False,
                related_name="+",
            ),
        ),
        migrations.AddIndex("destination", HashIndex(fields=["address"], name="destination_address")),
        migrations.AddField("delivery", "text", models.TextField(db_default="")),
        migrations.AddField("delivery", "link", models.TextField(db_default="")),
        migrations.AddField("delivery", "about", models.TextField(null=True)),
        migrations.AddIndex(
            "delivery",
            models.Index(fields=["about"], condition=models.Q(about__isnull=False), name="delivery_about"),
        ),
    ]

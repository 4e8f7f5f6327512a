import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models

import games.ids
from events import clock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.TextField(
                        db_collation="C", default=games.ids.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("url", models.TextField()),
                (
                    "events",
                    django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None),
                ),
                ("secret", models.TextField()),
                ("created_at", models.DateTimeField(default=clock.now)),
                ("disabled_reason", models.TextField(null=True)),
                ("attempted_at", models.DateTimeField(db_index=True, null=True)),
                ("leased_until", models.DateTimeField(db_index=True, null=True)),
                ("slow", models.BooleanField(default=False)),
                ("failures", models.IntegerField(default=0)),
                ("failing_since", models.DateTimeField(null=True)),
                ("resting_until", models.DateTimeField(null=True)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.account"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.account"
                    ),
                ),
            ],
            options={
                "db_table": "webhook",
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.TextField(
                        db_collation="C", default=games.ids.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("event", models.TextField()),
                ("match_id", models.TextField()),
                ("version", models.IntegerField()),
                ("created_at", models.DateTimeField(db_index=True, default=clock.now)),
                ("due_at", models.DateTimeField(null=True)),
                ("attempts", models.IntegerField(default=0)),
                ("attempted_at", models.DateTimeField(null=True)),
                ("delivered", models.BooleanField(default=False)),
                ("response_status", models.IntegerField(null=True)),
                ("error", models.TextField(null=True)),
                (
                    "webhook",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="webhooks.webhook",
                    ),
                ),
            ],
            options={
                "db_table": "webhook_delivery",
                "indexes": [
                    models.Index(fields=["webhook", "created_at"], name="delivery_history"),
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="delivery_due"
                    ),
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["webhook", "due_at"],
                        name="delivery_next",
                    ),
                ],
            },
        ),
    ]

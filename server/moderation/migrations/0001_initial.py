import django.db.models.deletion
from django.db import migrations, models

import games.ids
from events import clock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0002_former_names_and_blocks"),
    ]

    operations = [
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.TextField(
                        db_collation="C", default=games.ids.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("type", models.TextField()),
                ("target", models.TextField()),
                ("reason", models.TextField()),
                ("detail", models.TextField()),
                ("created_at", models.DateTimeField(default=clock.now)),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.account",
                    ),
                ),
                (
                    "moderator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.account",
                    ),
                ),
            ],
            options={
                "db_table": "moderation_action",
                "indexes": [models.Index(fields=["created_at", "id"], name="moderation_action_order")],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.TextField(
                        db_collation="C", default=games.ids.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("reason", models.TextField()),
                ("text", models.TextField()),
                ("match_id", models.TextField(null=True)),
                ("message_id", models.TextField(null=True)),
                ("name", models.TextField(null=True)),
                ("message", models.TextField(null=True)),
                ("created_at", models.DateTimeField(default=clock.now)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="accounts.account",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.account",
                    ),
                ),
            ],
            options={
                "db_table": "report",
                "indexes": [
                    models.Index(fields=["created_at", "id"], name="report_order"),
                    models.Index(
                        condition=models.Q(("closed_at", None)),
                        fields=["created_at", "id"],
                        name="report_open",
                    ),
                ],
            },
        ),
    ]

import django.db.models.deletion
from django.db import migrations, models

import games.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.TextField(
                        db_collation="C", default=games.ids.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("game", models.TextField()),
                ("players", models.SmallIntegerField()),
                ("rated", models.BooleanField()),
                ("pace", models.TextField()),
                ("opponents", models.TextField()),
                ("created_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                (
                    "account",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.account",
                    ),
                ),
            ],
            options={
                "db_table": "queue_entry",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("account", "game", "players", "rated", "pace", "opponents"),
                        name="queue_entry_once",
                    )
                ],
            },
        ),
    ]

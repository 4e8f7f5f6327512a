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
            name="Message",
            fields=[
                ("number", models.BigAutoField(primary_key=True, serialize=False)),
                ("id", models.TextField(db_collation="C", default=games.ids.new_id, unique=True)),
                ("match_id", models.TextField(db_collation="C")),
                ("text", models.TextField()),
                ("at", models.DateTimeField(default=clock.now)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.account"
                    ),
                ),
            ],
            options={
                "db_table": "message",
                "indexes": [
                    models.Index(fields=["match_id", "number"], name="message_order"),
                    models.Index(fields=["at"], name="message_recent"),
                ],
            },
        ),
    ]

import django.db.models.deletion
import django.db.models.functions.text
from django.db import migrations, models

import games.ids
from events import clock


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="account",
            name="moderator",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.TextField(
                        db_collation="C", default=games.ids.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(default=clock.now)),
                (
                    "account",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.account",
                    ),
                ),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.account"
                    ),
                ),
            ],
            options={
                "db_table": "block",
                "constraints": [models.UniqueConstraint(fields=("account", "blocked"), name="block_once")],
            },
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "account", "name", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.TextField()),
                ("until", models.DateTimeField(default=clock.now)),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "account",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to="accounts.account",
                    ),
                ),
            ],
            options={
                "db_table": "former_name",
                "indexes": [
                    models.Index(django.db.models.functions.text.Lower("name"), name="former_name_lower"),
                    models.Index(
                        django.db.models.functions.text.Replace(
                            django.db.models.functions.text.Lower(
                                models.Func(
                                    "name", models.Value("01iI-"), models.Value("olll_"), function="translate"
                                )
                            ),
                            models.Value("rn"),
                            models.Value("m"),
                        ),
                        condition=models.Q(("withdrawn", True)),
                        name="former_name_withdrawn",
                    ),
                ],
            },
        ),
    ]

import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player", "game", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("player", models.TextField(db_collation="C")),
                ("game", models.TextField(db_collation="C")),
                ("rating", models.FloatField()),
                ("deviation", models.FloatField()),
                ("matches", models.IntegerField()),
            ],
            options={
                "db_table": "rating",
                "indexes": [models.Index(fields=["game", "-rating", "player"], name="rating_leaderboard")],
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game",
                        "version",
                        "player",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game", models.TextField(db_collation="C")),
                ("version", models.IntegerField()),
                ("player", models.TextField(db_collation="C")),
                ("match_id", models.TextField(db_collation="C")),
                ("at", models.DateTimeField()),
                ("rating", models.FloatField()),
                ("deviation", models.FloatField()),
                ("change", models.FloatField()),
                (
                    "opponents",
                    django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None),
                ),
            ],
            options={
                "db_table": "rating_change",
                "indexes": [
                    models.Index(fields=["player", "game", "version"], name="rating_change_history"),
                    models.Index(fields=["player", "game", "at"], name="rating_change_recent"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("match_id", "player"), name="rating_change_once")
                ],
            },
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("matches", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Uncounted",
            fields=[
                ("match", models.TextField(db_collation="C", primary_key=True, serialize=False)),
                ("game", models.TextField()),
            ],
            options={
                "db_table": "uncounted_match",
            },
        ),
        migrations.CreateModel(
            name="PlayerResult",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match", "player", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("match", models.TextField(db_collation="C")),
                ("player", models.TextField(db_collation="C")),
                ("game", models.TextField()),
                ("public", models.BooleanField()),
                ("seats", models.IntegerField()),
                ("rank", models.IntegerField()),
                ("won", models.BooleanField()),
                ("score", models.BigIntegerField(null=True)),
                ("breakdown", models.JSONField(null=True)),
                ("ended_at", models.DateTimeField()),
            ],
            options={
                "db_table": "player_result",
                "indexes": [
                    models.Index(fields=["player", "game", "ended_at"], name="player_result_history")
                ],
            },
        ),
        migrations.RunSQL(
            "INSERT INTO uncounted_match (match, game) SELECT id, game FROM listing"
            " WHERE status = 'finished' AND origin NOT IN ('import', 'fork')",
            migrations.RunSQL.noop,
        ),
    ]

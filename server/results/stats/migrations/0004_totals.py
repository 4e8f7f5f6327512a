from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("stats", "0003_shared_screens")]

    operations = [
        migrations.AddField("playerresult", "counted", models.BooleanField(db_default=False)),
        migrations.CreateModel(
            "PlayerTotals",
            [
                (
                    "pk",
                    models.CompositePrimaryKey(
                        *("player", "viewer", "opponent", "game"),
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("player", models.TextField(db_collation="C")),
                ("viewer", models.TextField(db_collation="C")),
                ("opponent", models.TextField(db_collation="C")),
                ("game", models.TextField(db_collation="C")),
                ("matches", models.IntegerField()),
                ("sums", models.TextField()),
            ],
            {
                "db_table": "player_totals",
                "indexes": [
                    models.Index(
                        fields=["player", "viewer", "game", "-matches", "opponent"],
                        condition=~models.Q(opponent=""),
                        name="player_totals_met",
                    )
                ],
            },
        ),
    ]

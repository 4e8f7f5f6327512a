from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_round_start")]

    operations = [
        migrations.AddField("summary", "standings_version", models.IntegerField(null=True)),
        migrations.CreateModel(
            "Standing",
            [
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "tournament", "entrant", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("tournament", models.TextField(db_collation="C")),
                ("entrant", models.TextField(db_collation="C")),
                ("place", models.IntegerField()),
                ("shown", models.TextField()),
                ("state", models.TextField()),
                ("match", models.TextField(null=True)),
            ],
            {
                "db_table": "standing",
                "indexes": [models.Index(fields=["tournament", "place"], name="standing_order")],
            },
        ),
    ]

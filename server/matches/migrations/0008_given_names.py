from django.db import migrations, models

from events import clock

_LIST_EARLIER_UPLOADS = """
INSERT INTO uploaded_edition (account, id, game, created_at)
SELECT a.id, e.id, e.game, now()
FROM edition e JOIN account a ON a.id = e.uploader WHERE a.username IS NOT NULL
"""


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_followers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Nicknames",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "account", "match", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("account", models.TextField(db_collation="C")),
                ("match", models.TextField(db_collation="C")),
                ("names", models.JSONField()),
            ],
            options={
                "db_table": "nicknames",
            },
        ),
        migrations.CreateModel(
            name="UploadedEdition",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "account", "id", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("account", models.TextField(db_collation="C")),
                ("id", models.TextField(db_collation="C")),
                ("game", models.TextField()),
                ("name", models.TextField(null=True)),
                ("created_at", models.DateTimeField(default=clock.now)),
            ],
            options={
                "db_table": "uploaded_edition",
            },
        ),
        migrations.RunSQL(_LIST_EARLIER_UPLOADS),
    ]

import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("name", models.TextField(db_collation="C", primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
                ("downtime", models.BigIntegerField(db_default=0)),
            ],
            options={
                "db_table": "heartbeat",
            },
        ),
        migrations.CreateModel(
            name="IdempotencyKey",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "account", "key", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("account", models.TextField(db_collation="C")),
                ("key", models.TextField(db_collation="C")),
                ("request", models.TextField()),
                ("match", models.TextField()),
                ("created_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "db_table": "idempotency_key",
            },
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                ("id", models.TextField(db_collation="C", primary_key=True, serialize=False)),
                ("name", models.TextField(null=True)),
                ("kind", models.TextField()),
            ],
            options={
                "db_table": "label",
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("name", models.TextField(db_collation="C", primary_key=True, serialize=False)),
                ("value", models.FloatField()),
            ],
            options={
                "db_table": "tally",
            },
        ),
        migrations.CreateModel(
            name="Listing",
            fields=[
                ("id", models.TextField(db_collation="C", primary_key=True, serialize=False)),
                ("game", models.TextField()),
                ("status", models.TextField()),
                ("public", models.BooleanField()),
                ("origin", models.TextField()),
                ("rated", models.BooleanField()),
                ("joinable", models.BooleanField()),
                ("ai_only", models.BooleanField()),
                ("invitations", models.IntegerField()),
                ("listed_at", models.DateTimeField()),
                ("rematch_of", models.TextField(db_collation="C", null=True)),
                ("ending", models.IntegerField(null=True)),
            ],
            options={
                "db_table": "listing",
                "indexes": [
                    models.Index(
                        condition=models.Q(("public", True)),
                        fields=["listed_at", "id"],
                        name="listing_public",
                    ),
                    models.Index(
                        condition=models.Q(("public", True), ("status__in", ["open", "running"])),
                        fields=["status", "listed_at", "id"],
                        name="listing_live",
                    ),
                    models.Index(
                        condition=models.Q(("ending__isnull", False)),
                        fields=["ending"],
                        name="listing_ending",
                    ),
                    models.Index(
                        condition=models.Q(("rematch_of__isnull", False)),
                        fields=["rematch_of"],
                        name="listing_rematch",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                ("id", models.TextField(db_collation="C", primary_key=True, serialize=False)),
                ("game", models.TextField()),
                ("version", models.IntegerField()),
                (
                    "accounts",
                    django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None),
                ),
                ("decider", models.TextField(null=True)),
                ("work", models.TextField(null=True)),
                ("due", models.BigIntegerField(null=True)),
                ("sponsor", models.TextField()),
                ("leased_until", models.DateTimeField(null=True)),
                ("attempts", models.IntegerField(db_default=0)),
                ("layout", models.BigIntegerField()),
                ("body", models.BinaryField()),
            ],
            options={
                "db_table": "snapshot",
                "indexes": [
                    models.Index(
                        condition=models.Q(("work__isnull", False)),
                        fields=["work", "due"],
                        name="snapshot_due",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="StoredEdition",
            fields=[
                ("id", models.TextField(db_collation="C", primary_key=True, serialize=False)),
                ("game", models.TextField()),
                ("data", models.TextField()),
                ("uploader", models.TextField(db_collation="C", null=True)),
            ],
            options={
                "db_table": "edition",
                "indexes": [models.Index(fields=["uploader"], name="edition_uploader")],
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match", "account", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("account", models.TextField(db_collation="C")),
                ("creator", models.BooleanField()),
                ("seated", models.BooleanField()),
                ("invited", models.BooleanField()),
                ("listed_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="matches.listing",
                    ),
                ),
            ],
            options={
                "db_table": "participant",
                "indexes": [
                    models.Index(fields=["account", "listed_at", "match"], name="participant_history"),
                    models.Index(fields=["account", "ended_at"], name="participant_live"),
                ],
            },
        ),
    ]

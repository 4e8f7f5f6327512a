import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.functions.text
from django.db import migrations, models

import games.ids
from events import clock


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="RateWindow",
            fields=[
                ("key", models.TextField(db_collation="C", primary_key=True, serialize=False)),
                ("used", models.IntegerField()),
                ("ends_at", models.DateTimeField()),
            ],
            options={
                "db_table": "rate_window",
            },
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.TextField(
                        db_collation="C", default=games.ids.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("username", models.TextField(null=True)),
                ("kind", models.TextField()),
                ("password", models.TextField(default="")),
                ("created_at", models.DateTimeField(default=clock.now)),
                ("suspended", models.BooleanField(default=False)),
                ("has_webhooks", models.BooleanField(default=False)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bots",
                        to="accounts.account",
                    ),
                ),
            ],
            options={
                "db_table": "account",
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.TextField(
                        db_collation="C", default=games.ids.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("digest", models.BinaryField(unique=True)),
                ("name", models.TextField()),
                (
                    "scopes",
                    django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None),
                ),
                ("created_at", models.DateTimeField(default=clock.now)),
                ("expires_at", models.DateTimeField(null=True)),
                ("last_used_at", models.DateTimeField(null=True)),
                ("login", models.BooleanField(default=False)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="accounts.account",
                    ),
                ),
            ],
            options={
                "db_table": "token",
            },
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("username"), name="account_username"
            ),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Replace(
                    django.db.models.functions.text.Lower(
                        models.Func(
                            "username", models.Value("01iI-"), models.Value("olll_"), function="translate"
                        )
                    ),
                    models.Value("rn"),
                    models.Value("m"),
                ),
                name="account_username_look",
            ),
        ),
        migrations.AddIndex(
            model_name="token",
            index=models.Index(
                condition=models.Q(("expires_at__isnull", False)), fields=["expires_at"], name="token_expiry"
            ),
        ),
        # Spare room in each page lets a counter be updated without touching the index.
        migrations.RunSQL(
            "ALTER TABLE rate_window SET UNLOGGED, SET (fillfactor = 50)", migrations.RunSQL.noop
        ),
    ]

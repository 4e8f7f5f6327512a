import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_no_webhook_flag"),
    ]

    operations = [
        migrations.AddField(
            model_name="token",
            name="app",
            field=models.TextField(null=True),
        ),
        migrations.CreateModel(
            name="Authorization",
            fields=[
                ("digest", models.BinaryField(primary_key=True, serialize=False)),
                ("client_id", models.TextField()),
                ("scope", models.TextField()),
                ("expires_at", models.DateTimeField(db_index=True)),
                ("redirect_uri", models.TextField(default="")),
                ("code_challenge", models.TextField(default="")),
                ("user_code", models.TextField(null=True, unique=True)),
                ("polled_at", models.DateTimeField(null=True)),
                ("denied", models.BooleanField(default=False)),
                ("token_id", models.TextField(null=True)),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.account",
                    ),
                ),
                (
                    "login",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.token",
                    ),
                ),
            ],
            options={
                "db_table": "oauth_authorization",
            },
        ),
    ]

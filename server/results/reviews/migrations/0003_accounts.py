from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reviews", "0002_jobs")]

    operations = [
        migrations.AddField(
            "storedreview", "action_values", models.BinaryField(default=b"[]", db_default=b"[]")
        ),
        migrations.AddField("storedreview", "ends", models.BinaryField(default=b"null", db_default=b"null")),
    ]

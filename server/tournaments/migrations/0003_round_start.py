from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_jobs")]

    operations = [
        migrations.AddField("summary", "next_round", models.IntegerField(null=True)),
        migrations.AddField("summary", "next_round_at", models.DateTimeField(null=True)),
    ]

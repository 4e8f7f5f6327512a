from django.db import migrations, models

_SETTINGS = """UPDATE tournament SET settings = left(settings, -1) || ',"round_start":null}'"""


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_jobs")]

    operations = [
        migrations.AddField("summary", "next_round", models.IntegerField(null=True)),
        migrations.AddField("summary", "next_round_at", models.DateTimeField(null=True)),
        migrations.RunSQL([_SETTINGS]),
    ]

from django.db import migrations, models

from events.migrations._side_by_side import forget


class Migration(migrations.Migration):
    dependencies = [("webhooks", "0004_jobs")]

    operations = [
        migrations.AlterField("destination", "slow", models.BooleanField(db_default=False)),
        forget(migrations.RemoveField("destination", "slow")),
    ]

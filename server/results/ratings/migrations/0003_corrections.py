from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0002_rating_kind"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="ratingchange",
            name="rating_change_once",
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="cause",
            field=models.TextField(db_default="match", default="match"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(
                condition=models.Q(("cause", "match")),
                fields=("match_id", "player"),
                name="rating_change_once",
            ),
        ),
    ]

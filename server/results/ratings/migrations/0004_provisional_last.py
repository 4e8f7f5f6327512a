from django.db import migrations, models
from django.db.models import F
from django.db.models.functions import Cast
from django.db.models.lookups import GreaterThan

BEST_FIRST = (
    Cast(GreaterThan(F("deviation"), 100.0), models.IntegerField()),
    F("rating").desc(),
    F("player"),
)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_corrections")]

    operations = [
        migrations.RemoveIndex("rating", "rating_leaderboard"),
        migrations.RemoveIndex("rating", "rating_leaderboard_kind"),
        migrations.AddIndex("rating", models.Index(F("game"), *BEST_FIRST, name="rating_standing")),
        migrations.AddIndex(
            "rating", models.Index(F("game"), F("kind"), *BEST_FIRST, name="rating_standing_kind")
        ),
    ]

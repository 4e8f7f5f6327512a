from django.db import migrations, models

KINDS = "UPDATE rating r SET kind = coalesce((SELECT kind FROM account a WHERE a.id = r.player), 'ai')"


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial"), ("accounts", "0001_initial")]

    operations = [
        migrations.AddField(model_name="rating", name="kind", field=models.TextField(db_default="player")),
        migrations.RunSQL([KINDS], migrations.RunSQL.noop),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["game", "kind", "-rating", "player"], name="rating_leaderboard_kind"),
        ),
    ]

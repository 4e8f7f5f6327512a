from django.db import migrations, models

_CREATED = "event e WHERE e.stream = 'm:' || l.id AND e.version = 1"

IMPORTS = f"UPDATE listing l SET created_elsewhere_at = (SELECT at FROM {_CREATED}) WHERE origin = 'import'"

AI_LEVELS = f"""
INSERT INTO participant (match_id, account, creator, seated, invited, listed_at, ended_at)
SELECT DISTINCT l.id, 'ai:' || (place ->> 'level'), false, true, false, l.listed_at,
       (SELECT at FROM event last WHERE last.stream = 'm:' || l.id AND l.status IN ('finished', 'aborted')
        ORDER BY version DESC LIMIT 1)
FROM listing l, LATERAL (SELECT json_array_elements(e.body::json -> 'places') AS place FROM {_CREATED}) p
WHERE place ->> 'level' IS NOT NULL
"""

# Lets the planner tell a rare mix of filters, best found by `listing_kind`, from a common one.
STATISTICS = "CREATE STATISTICS listing_kinds (mcv) ON game, status, origin, rated, public FROM listing"


class Migration(migrations.Migration):
    dependencies = [("matches", "0004_endings_and_checkpoints")]

    operations = [
        migrations.AddField(
            model_name="listing", name="created_elsewhere_at", field=models.DateTimeField(null=True)
        ),
        migrations.AddIndex(
            model_name="listing",
            index=models.Index(
                fields=["game", "status", "origin", "rated", "listed_at"], name="listing_kind"
            ),
        ),
        migrations.RunSQL([IMPORTS, AI_LEVELS, STATISTICS]),
    ]

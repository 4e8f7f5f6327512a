from django.db import migrations, models

# An import and its original begin at the same time with the same seed, and name people in the same places.
_LINK = """
WITH first AS MATERIALIZED (
    SELECT stream, at, body::json AS body FROM event
    WHERE version = 1 AND type = 'created' AND left(stream, 2) IN ('m:', 'a:') AND EXISTS (SELECT FROM label)
), pair AS (
    SELECT copy.stream AS copy, original.stream AS original, copy.body AS copied, original.body AS created
    FROM first copy JOIN first original
    ON original.at = copy.at AND original.body->>'seed' = copy.body->>'seed'
    WHERE copy.body->>'origin' = 'import' AND original.body->>'origin' <> 'import'
), link (label, account) AS (
    SELECT copied->>'creator', created->>'creator' FROM pair
    UNION
    SELECT place->>'account', created->'places'->(seat::int - 1)->>'account'
    FROM pair, json_array_elements(copied->'places') WITH ORDINALITY places (place, seat)
    UNION
    SELECT c.body::json->>'account', o.body::json->>'account'
    FROM pair JOIN event c ON c.stream = pair.copy AND c.type = 'joined'
    JOIN event o ON o.stream = pair.original AND o.version = c.version
)
UPDATE label SET account = a.id, name = CASE WHEN a.username IS NOT NULL THEN label.name END
FROM link JOIN account a ON a.id = link.account WHERE label.id = link.label
"""


class Migration(migrations.Migration):
    dependencies = [("matches", "0005_filters"), ("accounts", "0001_initial"), ("events", "0001_initial")]
    operations = [
        migrations.AddField("label", "account", models.TextField(db_collation="C", db_index=True, null=True)),
        migrations.RunSQL(_LINK),
    ]

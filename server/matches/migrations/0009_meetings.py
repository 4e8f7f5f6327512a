from django.db import migrations, models

_ROWS = """
INSERT INTO meeting (match, account, other, kind, listed_at)
SELECT l.id, p.account, o.account, concat_ws(' ', game, status, origin, rated::int, public::int), l.listed_at
FROM listing l JOIN participant p ON p.match_id = l.id,
     LATERAL (SELECT account FROM participant WHERE match_id = l.id AND seated UNION ALL SELECT '') o"""
# A trigger, so that the rows are there whichever release wrote the match.
_KEEP = f"""
CREATE FUNCTION note_meetings() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE ids text[] := ARRAY(SELECT DISTINCT match_id FROM added);
BEGIN
    DELETE FROM meeting WHERE match = ANY(ids);
    {_ROWS} WHERE l.id = ANY(ids) ON CONFLICT (match, account, other) DO UPDATE SET kind = excluded.kind;
    RETURN NULL;
END $$;
CREATE TRIGGER note_meetings AFTER INSERT ON participant REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION note_meetings();
"""


class Migration(migrations.Migration):
    dependencies = [("matches", "0008_given_names")]

    operations = [
        migrations.CreateModel(
            "Meeting",
            [
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match",
                        "account",
                        "other",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("match", models.TextField(db_collation="C")),
                ("account", models.TextField(db_collation="C")),
                ("other", models.TextField(db_collation="C")),
                ("kind", models.TextField(db_collation="C")),
                ("listed_at", models.DateTimeField()),
            ],
            {
                "db_table": "meeting",
                "indexes": [
                    models.Index(
                        fields=["account", "other", "kind", "listed_at", "match"], name="meeting_order"
                    )
                ],
            },
        ),
        migrations.RunSQL([_KEEP]),
    ]

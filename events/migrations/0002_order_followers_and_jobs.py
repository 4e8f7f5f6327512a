from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models

# Making the trigger locks out writers until the commit, so each event is either marked or ordered below.
_MARK = """
CREATE FUNCTION mark_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO event_marker (at, streams, versions)
    SELECT clock_timestamp(), array_agg(stream), array_agg(version) FROM appended HAVING count(*) > 0;
    RETURN NULL;
END $$;
CREATE TRIGGER mark_events AFTER INSERT ON event REFERENCING NEW TABLE AS appended
    FOR EACH STATEMENT EXECUTE FUNCTION mark_events();
ALTER TABLE event_marker SET (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);
"""
# By time, except that no event goes before an earlier one of its stream.
_ORDER_THE_PAST = """
INSERT INTO event_order (last, at, streams, versions)
SELECT max(number), min(at), array_agg(stream ORDER BY number), array_agg(version ORDER BY number) FROM (
    SELECT *, row_number() OVER (ORDER BY at, stream, version) AS number
    FROM (SELECT stream, version, max(at) OVER (PARTITION BY stream ORDER BY version) AS at FROM event) timed
) numbered GROUP BY (number - 1) / 500
"""


def _events() -> list[tuple[str, models.Field]]:  # type: ignore[type-arg]
    return [
        ("at", models.DateTimeField()),
        ("streams", ArrayField(models.TextField())),
        ("versions", ArrayField(models.IntegerField())),
    ]


class Migration(migrations.Migration):
    dependencies = [("events", "0001_initial")]

    operations = [
        migrations.CreateModel(
            "Marker",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                *_events(),
            ],
            {"db_table": "event_marker"},
        ),
        migrations.CreateModel(
            "Segment",
            [("last", models.BigIntegerField(primary_key=True, serialize=False)), *_events()],
            {"db_table": "event_order"},
        ),
        migrations.CreateModel(
            "Progress",
            [
                ("name", models.TextField(db_collation="C", primary_key=True, serialize=False)),
                ("position", models.BigIntegerField(default=0)),
            ],
            {"db_table": "follower"},
        ),
        migrations.CreateModel(
            "Item",
            [
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "work", "id", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("work", models.TextField(db_collation="C")),
                ("id", models.TextField(db_collation="C")),
                ("version", models.IntegerField(db_default=1)),
                ("owner", models.TextField()),
                ("due", models.BigIntegerField()),
                ("leased_until", models.DateTimeField(null=True)),
                ("attempts", models.IntegerField(db_default=0)),
            ],
            {
                "db_table": "job",
                "indexes": [
                    models.Index(fields=["work", "due"], name="job_due"),
                    models.Index(
                        fields=["leased_until"],
                        condition=models.Q(leased_until__isnull=False),
                        name="job_leased",
                    ),
                ],
            },
        ),
        migrations.RunSQL([_MARK, _ORDER_THE_PAST]),
    ]

from django.db import migrations, models

# ENABLE ALWAYS keeps the trigger firing when a session calls itself a replica.
APPEND_ONLY = """
CREATE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'events are immutable: % is refused', TG_OP USING ERRCODE = 'restrict_violation';
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON event
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_event_change();
ALTER TABLE event ENABLE ALWAYS TRIGGER append_only;
"""


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "stream", "version", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("at", models.DateTimeField()),
                ("version", models.IntegerField()),
                ("schema", models.SmallIntegerField()),
                ("stream", models.TextField(db_collation="C")),
                ("type", models.TextField()),
                ("body", models.TextField()),
            ],
            options={"db_table": "event"},
        ),
        migrations.RunSQL([APPEND_ONLY]),
    ]

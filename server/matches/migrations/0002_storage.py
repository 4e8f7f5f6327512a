from django.db import migrations

# A snapshot is rewritten by every move. Compressing it or moving it out of line would cost more than
# it saves, and vacuum must keep up with the moves, however many ended matches lie beside them.
STORAGE = """
ALTER TABLE snapshot ALTER body SET STORAGE MAIN;
ALTER TABLE snapshot SET (
    toast_tuple_target = 8160, autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000
);
"""


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial"), ("events", "0001_initial")]

    operations = [migrations.RunSQL([STORAGE])]

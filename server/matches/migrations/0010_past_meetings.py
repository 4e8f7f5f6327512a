from importlib import import_module

from django.db import migrations

# Apart from the trigger, whose lock would keep matches from starting and ending meanwhile.
_ROWS = import_module("server.matches.migrations.0009_meetings")._ROWS


class Migration(migrations.Migration):
    dependencies = [("matches", "0009_meetings")]

    # The few that can still change come last, so that their rows are locked only briefly.
    operations = [
        migrations.RunSQL(
            [f"{_ROWS} ORDER BY status IN ('open', 'running') ON CONFLICT DO NOTHING", "ANALYZE meeting"]
        )
    ]

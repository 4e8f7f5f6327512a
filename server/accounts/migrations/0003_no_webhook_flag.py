from django.db import migrations

from events.migrations._side_by_side import forget


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_former_names_and_blocks"), ("webhooks", "0002_destinations")]
    operations = [
        forget(migrations.RemoveField("account", "has_webhooks")),
        # With the flag down, version 1 leaves a match's notices to the follower, and none is sent twice.
        migrations.RunSQL(
            [
                "ALTER TABLE account DROP has_webhooks, ADD has_webhooks boolean NOT NULL DEFAULT false",
                "CREATE FUNCTION no_webhook_flag() RETURNS trigger LANGUAGE plpgsql"
                " AS $$ BEGIN NEW.has_webhooks = false; RETURN NEW; END $$",
                "CREATE TRIGGER no_webhook_flag BEFORE UPDATE OF has_webhooks ON account"
                " FOR EACH ROW EXECUTE FUNCTION no_webhook_flag()",
            ]
        ),
    ]

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_former_names_and_blocks"), ("webhooks", "0002_destinations")]
    operations = [migrations.RemoveField("account", "has_webhooks")]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("responses", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="recheck",
            name="terms",
            field=models.JSONField(
                blank=True, help_text="If its test has none of its own.", null=True
            ),
        ),
    ]

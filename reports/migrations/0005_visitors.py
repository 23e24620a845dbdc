from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0004_watching"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="for_visitor",
            field=models.BooleanField(
                default=False, help_text="An analysis from the site's form, which the workers make."
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="said_on",
            field=models.DateField(
                blank=True, help_text="For an analysis: the date to give its documents.", null=True
            ),
        ),
    ]

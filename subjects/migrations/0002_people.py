from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("subjects", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="historicalsubject",
            name="is_person",
            field=models.BooleanField(
                default=False, help_text="Not an organisation.", verbose_name="a person"
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="is_person",
            field=models.BooleanField(
                default=False, help_text="Not an organisation.", verbose_name="a person"
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0003_terms"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="year_end",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="As `Profile` has it. Null until it has been looked for.",
                null=True,
            ),
        ),
    ]

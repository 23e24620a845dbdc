from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("subjects", "0002_people"),
    ]

    operations = [
        migrations.AddField(
            model_name="historicalsubject",
            name="isin",
            field=models.CharField(
                blank=True,
                help_text="Of its shares. It finds its row in lists.",
                max_length=12,
                verbose_name="ISIN",
            ),
        ),
        migrations.AddField(
            model_name="historicalsubject",
            name="lei",
            field=models.CharField(
                blank=True,
                help_text="Its legal entity identifier.",
                max_length=20,
                verbose_name="LEI",
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="isin",
            field=models.CharField(
                blank=True,
                help_text="Of its shares. It finds its row in lists.",
                max_length=12,
                verbose_name="ISIN",
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="lei",
            field=models.CharField(
                blank=True,
                help_text="Its legal entity identifier.",
                max_length=20,
                verbose_name="LEI",
            ),
        ),
    ]

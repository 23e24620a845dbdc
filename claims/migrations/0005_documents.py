from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0004_watching"),
    ]

    operations = [
        migrations.AddField(
            model_name="document",
            name="marks",
            field=models.JSONField(
                blank=True, default=list, help_text="Where pages or seconds begin."
            ),
        ),
        migrations.AddField(
            model_name="document",
            name="medium",
            field=models.CharField(
                choices=[
                    ("text", "text"),
                    ("pdf", "pdf"),
                    ("subtitles", "subtitles"),
                    ("transcript", "transcript"),
                ],
                default="text",
                max_length=20,
            ),
        ),
    ]

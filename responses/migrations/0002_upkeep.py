from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("responses", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="reply",
            name="mail_domain",
            field=models.TextField(
                blank=True,
                editable=False,
                help_text="A representative's, kept when `email` is deleted.",
            ),
        ),
    ]

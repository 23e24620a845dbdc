from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("quality", "0001_initial"),
        ("reports", "0006_methodology"),
    ]

    operations = [
        migrations.CreateModel(
            name="DriftAlert",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mix", models.CharField(editable=False, max_length=20)),
                ("divergence", models.FloatField(editable=False, help_text="In nats.")),
                ("raised_at", models.DateTimeField(auto_now_add=True)),
                ("is_explained", models.BooleanField(default=False, verbose_name="explained")),
                (
                    "cause",
                    models.TextField(blank=True, help_text="What you found, for other staff."),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Cost",
            fields=[],
            options={
                "verbose_name_plural": "cost",
                "proxy": True,
                "default_permissions": ["view"],
                "indexes": [],
                "constraints": [],
            },
            bases=("reports.modelcall",),
        ),
    ]

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0005_visitors"),
    ]

    operations = [
        migrations.CreateModel(
            name="MethodVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.CharField(max_length=100, unique=True)),
                ("described", models.JSONField()),
                ("packed", models.BinaryField()),
                ("first_used_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AlterField(
            model_name="job",
            name="stage",
            field=models.CharField(
                choices=[
                    ("find", "Finding documents"),
                    ("survey", "Reading what was found"),
                    ("sample", "Drawing the sample"),
                    ("extract", "Extracting statements"),
                    ("select", "Selecting claims"),
                    ("fix_test", "Fixing tests"),
                    ("stamp", "Stamping the tests"),
                    ("research", "Researching"),
                    ("judge", "Judging"),
                    ("trace", "Tracing promises"),
                    ("score", "Scoring"),
                    ("mail", "Sending an email"),
                    ("recheck", "Running the panel again"),
                    ("afresh", "Checking a claim afresh"),
                    ("follow", "Following up a claim"),
                    ("reread", "Reading a source again"),
                    ("drift", "Looking for drift"),
                    ("alert", "Alerting staff"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="modelcall",
            name="stage",
            field=models.CharField(
                choices=[
                    ("find", "Finding documents"),
                    ("survey", "Reading what was found"),
                    ("sample", "Drawing the sample"),
                    ("extract", "Extracting statements"),
                    ("select", "Selecting claims"),
                    ("fix_test", "Fixing tests"),
                    ("stamp", "Stamping the tests"),
                    ("research", "Researching"),
                    ("judge", "Judging"),
                    ("trace", "Tracing promises"),
                    ("score", "Scoring"),
                    ("mail", "Sending an email"),
                    ("recheck", "Running the panel again"),
                    ("afresh", "Checking a claim afresh"),
                    ("follow", "Following up a claim"),
                    ("reread", "Reading a source again"),
                    ("drift", "Looking for drift"),
                    ("alert", "Alerting staff"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="LocalWork",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("find", "Finding documents"),
                            ("survey", "Reading what was found"),
                            ("sample", "Drawing the sample"),
                            ("extract", "Extracting statements"),
                            ("select", "Selecting claims"),
                            ("fix_test", "Fixing tests"),
                            ("stamp", "Stamping the tests"),
                            ("research", "Researching"),
                            ("judge", "Judging"),
                            ("trace", "Tracing promises"),
                            ("score", "Scoring"),
                            ("mail", "Sending an email"),
                            ("recheck", "Running the panel again"),
                            ("afresh", "Checking a claim afresh"),
                            ("follow", "Following up a claim"),
                            ("reread", "Reading a source again"),
                            ("drift", "Looking for drift"),
                            ("alert", "Alerting staff"),
                        ],
                        max_length=20,
                    ),
                ),
                ("model", models.CharField(max_length=200)),
                ("calls", models.PositiveIntegerField()),
                ("tokens", models.PositiveIntegerField()),
                ("seconds", models.FloatField()),
                ("finished_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "report",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="local_work",
                        to="reports.report",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "local work",
                "ordering": ["pk"],
            },
        ),
    ]

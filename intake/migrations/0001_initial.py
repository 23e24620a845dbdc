import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import reports.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("subjects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Allowance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("limit", models.CharField(max_length=20)),
                (
                    "holder",
                    models.CharField(
                        blank=True,
                        help_text="For an address, a keyed hash that lasts one period.",
                        max_length=64,
                    ),
                ),
                ("until", models.DateTimeField(db_index=True)),
                ("used", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "ordering": ["-pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("limit", "holder", "until"), name="one_allowance"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="HistoricalReportRequest",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                (
                    "wikidata_id",
                    models.CharField(
                        blank=True,
                        help_text="Enter the item that is meant, like Q42, and it is looked up when you save.",
                        max_length=11,
                        verbose_name="Wikidata item",
                    ),
                ),
                (
                    "declined",
                    models.BooleanField(
                        default=False, help_text="Or decline it: no subject is meant."
                    ),
                ),
                (
                    "reason",
                    models.TextField(
                        blank=True, editable=False, help_text="Why it has no subject."
                    ),
                ),
                ("created_at", models.DateTimeField(blank=True, editable=False)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        help_text="Or choose or add the subject. If it is covered, its report starts.",
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="subjects.subject",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical request",
                "verbose_name_plural": "historical requests",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="ReportRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=reports.tokens.new_token, editable=False, max_length=32, unique=True
                    ),
                ),
                (
                    "key",
                    models.TextField(
                        db_index=True, editable=False, help_text="The item or the plain name."
                    ),
                ),
                ("name", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "wikidata_id",
                    models.CharField(
                        blank=True,
                        help_text="Enter the item that is meant, like Q42, and it is looked up when you save.",
                        max_length=11,
                        verbose_name="Wikidata item",
                    ),
                ),
                (
                    "declined",
                    models.BooleanField(
                        default=False, help_text="Or decline it: no subject is meant."
                    ),
                ),
                (
                    "reason",
                    models.TextField(
                        blank=True, editable=False, help_text="Why it has no subject."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "subject",
                    models.ForeignKey(
                        blank=True,
                        help_text="Or choose or add the subject. If it is covered, its report starts.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="subjects.subject",
                    ),
                ),
            ],
            options={
                "verbose_name": "request",
                "ordering": ["-pk"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("subject", None)),
                        fields=("key",),
                        name="one_open_request",
                    )
                ],
            },
        ),
    ]

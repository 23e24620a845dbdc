import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0002_official_data"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("sbti", "Science Based Targets initiative"),
                            ("net-zero-tracker", "Net Zero Tracker"),
                            ("owid", "Our World in Data"),
                            ("climate-trace", "Climate TRACE"),
                            ("climate-action-tracker", "Climate Action Tracker"),
                            ("cdp", "CDP"),
                            ("indicators", "Other indicators"),
                        ],
                        max_length=30,
                    ),
                ),
                ("file_name", models.CharField(max_length=255)),
                ("size", models.PositiveIntegerField(help_text="In bytes.")),
                (
                    "dated",
                    models.DateField(
                        blank=True,
                        help_text="Like 2026-03-05. By default, the latest date in the file, or else today.",
                        null=True,
                        verbose_name="the data's date",
                    ),
                ),
                (
                    "licence",
                    models.CharField(
                        blank=True, help_text="By default, the source's.", max_length=300
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        help_text="Only to keep it beside a like file, not replace it.",
                        max_length=200,
                    ),
                ),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Only for a Climate TRACE ranking, which gives none.",
                        null=True,
                    ),
                ),
                ("uploaded_at", models.DateTimeField(auto_now_add=True)),
                ("outcome", models.TextField(blank=True)),
                (
                    "uploaded_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]

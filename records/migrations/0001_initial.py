import django.core.validators
import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="HistoricalSource",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                (
                    "domain",
                    models.CharField(
                        db_index=True,
                        help_text="Like example.org, or an ending like gov.uk.",
                        max_length=253,
                    ),
                ),
                (
                    "source_class",
                    models.CharField(
                        choices=[
                            ("institution", "Public institution"),
                            ("scientific", "Scientific publication"),
                            ("database", "Official database"),
                            ("media", "Media"),
                            ("ngo", "NGO or think tank"),
                            ("other", "Other source"),
                        ],
                        default="other",
                        max_length=20,
                        verbose_name="class",
                    ),
                ),
                (
                    "proximity",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Primary"), (2, "Secondary"), (3, "Tertiary")],
                        default=2,
                        help_text="Whether it makes the record, reports on it, or sums up others' reports.",
                    ),
                ),
                (
                    "open_method",
                    models.BooleanField(
                        default=False, help_text="It shows how it gets its results."
                    ),
                ),
                (
                    "is_satire",
                    models.BooleanField(
                        default=False,
                        help_text="What it says is never checked, and is no evidence.",
                        verbose_name="satire",
                    ),
                ),
                (
                    "is_anonymous",
                    models.BooleanField(
                        default=False,
                        help_text="Its writers are unnamed, so it is no evidence.",
                        verbose_name="anonymous",
                    ),
                ),
                (
                    "editorial_standards",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(100)],
                    ),
                ),
                (
                    "fact_checking",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="fact-checking record",
                    ),
                ),
                (
                    "transparency",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(100)],
                    ),
                ),
                ("note", models.TextField(blank=True, help_text="Your grounds, for other staff.")),
                (
                    "by_staff",
                    models.BooleanField(
                        default=False,
                        editable=False,
                        help_text="No upgrade changes it then.",
                        verbose_name="edited by staff",
                    ),
                ),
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
            ],
            options={
                "verbose_name": "historical source",
                "verbose_name_plural": "historical sources",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "domain",
                    models.CharField(
                        help_text="Like example.org, or an ending like gov.uk.",
                        max_length=253,
                        unique=True,
                    ),
                ),
                (
                    "source_class",
                    models.CharField(
                        choices=[
                            ("institution", "Public institution"),
                            ("scientific", "Scientific publication"),
                            ("database", "Official database"),
                            ("media", "Media"),
                            ("ngo", "NGO or think tank"),
                            ("other", "Other source"),
                        ],
                        default="other",
                        max_length=20,
                        verbose_name="class",
                    ),
                ),
                (
                    "proximity",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Primary"), (2, "Secondary"), (3, "Tertiary")],
                        default=2,
                        help_text="Whether it makes the record, reports on it, or sums up others' reports.",
                    ),
                ),
                (
                    "open_method",
                    models.BooleanField(
                        default=False, help_text="It shows how it gets its results."
                    ),
                ),
                (
                    "is_satire",
                    models.BooleanField(
                        default=False,
                        help_text="What it says is never checked, and is no evidence.",
                        verbose_name="satire",
                    ),
                ),
                (
                    "is_anonymous",
                    models.BooleanField(
                        default=False,
                        help_text="Its writers are unnamed, so it is no evidence.",
                        verbose_name="anonymous",
                    ),
                ),
                (
                    "editorial_standards",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(100)],
                    ),
                ),
                (
                    "fact_checking",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="fact-checking record",
                    ),
                ),
                (
                    "transparency",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(100)],
                    ),
                ),
                ("note", models.TextField(blank=True, help_text="Your grounds, for other staff.")),
                (
                    "by_staff",
                    models.BooleanField(
                        default=False,
                        editable=False,
                        help_text="No upgrade changes it then.",
                        verbose_name="edited by staff",
                    ),
                ),
            ],
            options={
                "ordering": ["domain"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("editorial_standards__isnull", True),
                                ("fact_checking__isnull", True),
                                ("transparency__isnull", True),
                            ),
                            models.Q(
                                ("editorial_standards__isnull", False),
                                ("fact_checking__isnull", False),
                                ("transparency__isnull", False),
                            ),
                            _connector="OR",
                        ),
                        name="source_has_all_ratings_or_none",
                        violation_error_message="Give all three ratings, or none.",
                    )
                ],
            },
        ),
    ]

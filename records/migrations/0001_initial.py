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
            name="DataSet",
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
                (
                    "name",
                    models.CharField(
                        help_text="Its versions share this and the source.", max_length=200
                    ),
                ),
                ("dated", models.DateField(verbose_name="the data's date")),
                ("imported_at", models.DateTimeField(auto_now_add=True)),
                ("licence", models.CharField(max_length=300)),
                (
                    "origin",
                    models.CharField(help_text="The address, or the file's name.", max_length=2000),
                ),
                ("sha256", models.CharField(max_length=64, verbose_name="SHA-256 of the file")),
                (
                    "rows_sha256",
                    models.CharField(max_length=64, verbose_name="SHA-256 of what was read"),
                ),
                ("fictional", models.BooleanField(default=False)),
                ("is_current", models.BooleanField(default=False, verbose_name="current")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_current", True)),
                        fields=("source", "name", "fictional"),
                        name="data_set_has_one_current_version",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Company",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("row", models.PositiveIntegerField(help_text="As a spreadsheet numbers it.")),
                (
                    "source_id",
                    models.CharField(blank=True, max_length=100, verbose_name="the source's id"),
                ),
                ("name", models.CharField(max_length=500)),
                (
                    "key",
                    models.CharField(
                        db_index=True, help_text="The name, as it is matched.", max_length=500
                    ),
                ),
                (
                    "isin",
                    models.CharField(blank=True, db_index=True, max_length=12, verbose_name="ISIN"),
                ),
                (
                    "lei",
                    models.CharField(blank=True, db_index=True, max_length=20, verbose_name="LEI"),
                ),
                (
                    "country",
                    models.CharField(
                        blank=True, help_text="A name or an ISO code.", max_length=200
                    ),
                ),
                ("sector", models.CharField(blank=True, max_length=300)),
                (
                    "updated",
                    models.DateField(
                        blank=True, help_text="The source's date for this row.", null=True
                    ),
                ),
                (
                    "data_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="companies",
                        to="records.dataset",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "companies",
            },
        ),
        migrations.CreateModel(
            name="Emissions",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("row", models.PositiveIntegerField()),
                ("year", models.PositiveSmallIntegerField()),
                (
                    "scope",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Scope 1"), (2, "Scope 2"), (3, "Scope 3")]
                    ),
                ),
                ("tonnes", models.FloatField(help_text="Of CO₂ equivalent.")),
                (
                    "company",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="emissions",
                        to="records.company",
                    ),
                ),
            ],
            options={
                "verbose_name": "emissions",
                "verbose_name_plural": "emissions",
            },
        ),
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
            name="Indicator",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        db_index=True,
                        help_text="The same for one quantity, whatever the source.",
                        max_length=200,
                    ),
                ),
                ("title", models.CharField(max_length=300)),
                ("unit", models.CharField(blank=True, max_length=200)),
                (
                    "heading",
                    models.CharField(blank=True, help_text="As the file has it.", max_length=300),
                ),
                (
                    "data_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="indicators",
                        to="records.dataset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Observation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "country",
                    models.CharField(
                        blank=True,
                        help_text="ISO 3166 alpha-3. Blank for a region or a group.",
                        max_length=3,
                    ),
                ),
                (
                    "entity",
                    models.CharField(
                        help_text="The source's name for it, or its code.", max_length=200
                    ),
                ),
                ("year", models.PositiveSmallIntegerField()),
                ("figure", models.CharField(blank=True, max_length=60)),
                (
                    "text",
                    models.CharField(blank=True, help_text="A rating, or a note.", max_length=300),
                ),
                ("row", models.PositiveIntegerField(help_text="As a spreadsheet numbers it.")),
                (
                    "indicator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="observations",
                        to="records.indicator",
                    ),
                ),
            ],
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
        migrations.CreateModel(
            name="Target",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("near_term", "Near-term"),
                            ("long_term", "Long-term"),
                            ("net_zero", "Net zero"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        blank=True, help_text="In the source's words.", max_length=200
                    ),
                ),
                (
                    "validated",
                    models.BooleanField(default=False, help_text="SBTi lists it as “Targets set”."),
                ),
                (
                    "classification",
                    models.CharField(blank=True, help_text="Such as 1.5°C.", max_length=200),
                ),
                (
                    "scopes",
                    models.CharField(
                        blank=True, help_text="Such as 1+2. Blank if unknown.", max_length=5
                    ),
                ),
                ("base_year", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("target_year", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "reduction",
                    models.FloatField(
                        blank=True, help_text="Per cent of the base year's.", null=True
                    ),
                ),
                (
                    "measure",
                    models.CharField(
                        blank=True,
                        choices=[("absolute", "Absolute"), ("intensity", "Intensity")],
                        max_length=10,
                    ),
                ),
                ("wording", models.TextField(blank=True)),
                (
                    "company",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="targets",
                        to="records.company",
                    ),
                ),
            ],
        ),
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
        migrations.AddConstraint(
            model_name="indicator",
            constraint=models.UniqueConstraint(
                fields=("data_set", "code"), name="indicator_once_in_a_data_set"
            ),
        ),
        migrations.AddIndex(
            model_name="observation",
            index=models.Index(fields=["country", "indicator"], name="observation_by_country"),
        ),
    ]

import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("claims", "0001_initial"),
        ("records", "0001_initial"),
        ("subjects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Disclosure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("offset_neutrality", "offset_neutrality"),
                            ("net_zero", "net_zero"),
                            ("reduction", "reduction"),
                            ("other", "other"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "listing",
                    models.CharField(
                        choices=[
                            ("validated", "validated"),
                            ("not_validated", "not_validated"),
                            ("absent", "absent"),
                            ("doubtful", "doubtful"),
                            ("no_list", "no_list"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "finding",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("flagged", "flagged"),
                            ("verified", "verified"),
                            ("disputed", "disputed"),
                            ("partially_true", "partially_true"),
                            ("unverified", "unverified"),
                        ],
                        max_length=20,
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="disclosures",
                        to="claims.claim",
                    ),
                ),
                (
                    "company",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="records.company",
                    ),
                ),
                (
                    "data_set",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="records.dataset",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        blank=True,
                        help_text="The row whose emissions are shown beside a reduction claim.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="records.company",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="HistoricalMatch",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("sbti", "Science Based Targets initiative"),
                            ("net-zero-tracker", "Net Zero Tracker"),
                            ("cdp", "CDP"),
                        ],
                        max_length=30,
                    ),
                ),
                ("doubt", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "answer",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for staff"),
                            ("row", "The row chosen"),
                            ("none", "None of the rows"),
                        ],
                        default="waiting",
                        max_length=10,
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
                    "company",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="records.company",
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
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="subjects.subject",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical match",
                "verbose_name_plural": "historical matches",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Match",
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
                            ("cdp", "CDP"),
                        ],
                        max_length=30,
                    ),
                ),
                ("doubt", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "answer",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for staff"),
                            ("row", "The row chosen"),
                            ("none", "None of the rows"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "company",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="records.company",
                    ),
                ),
                (
                    "offered",
                    models.ManyToManyField(
                        blank=True, editable=False, related_name="+", to="records.company"
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="subjects.subject",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "constraints": [
                    models.UniqueConstraint(fields=("subject", "source"), name="one_match_a_source")
                ],
            },
        ),
    ]

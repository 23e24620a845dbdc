import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("claims", "0002_append_only"),
        ("subjects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "private",
                    models.BooleanField(
                        default=False, help_text="An analysis, which is never shown."
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        db_index=True,
                        help_text="A hash of the request, but for seed and size.",
                        max_length=64,
                    ),
                ),
                ("name", models.TextField()),
                ("aliases", models.JSONField(blank=True, default=list)),
                ("domains", models.JSONField(blank=True, default=list)),
                ("affiliates", models.JSONField(blank=True, default=list)),
                ("archive_path", models.TextField(blank=True)),
                ("archive_identity", models.TextField(blank=True)),
                ("as_of", models.DateField()),
                ("seed", models.PositiveBigIntegerField(default=0)),
                (
                    "size",
                    models.PositiveIntegerField(help_text="How many documents it is to read."),
                ),
                ("method_version", models.CharField(max_length=100)),
                ("engine", models.CharField(max_length=100)),
                ("model_revisions", models.JSONField(blank=True, default=dict)),
                ("extract_only", models.BooleanField(default=False, help_text="For an analysis.")),
                (
                    "matches",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="An analysis checks only quotes that hold one of these.",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("working", "Working"),
                            ("failed", "Failed"),
                            ("finished", "Finished"),
                        ],
                        default="working",
                        max_length=20,
                    ),
                ),
                (
                    "attendant",
                    models.CharField(
                        blank=True,
                        help_text="The command that is making it, while workers keep off.",
                        max_length=32,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "claims",
                    models.ManyToManyField(blank=True, related_name="reports", to="claims.claim"),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to="subjects.subject",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Job",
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
                            ("sample", "Drawing the sample"),
                            ("extract", "Extracting statements"),
                            ("select", "Selecting claims"),
                            ("fix_test", "Fixing tests"),
                            ("research", "Researching"),
                            ("judge", "Judging"),
                            ("score", "Scoring"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "item",
                    models.CharField(
                        blank=True, help_text="What the step is to work on.", max_length=100
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "holder",
                    models.CharField(
                        blank=True, help_text="The process that took it.", max_length=32
                    ),
                ),
                ("lease_until", models.DateTimeField(blank=True, null=True)),
                ("next_run", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "sent_at",
                    models.DateTimeField(
                        blank=True, help_text="When a worker was last woken.", null=True
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="reports.report",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="Counted from 1, across the subject's reports."
                    ),
                ),
                (
                    "size",
                    models.PositiveIntegerField(help_text="How many documents were asked for."),
                ),
                ("documents_read", models.PositiveIntegerField()),
                ("candidates_found", models.PositiveIntegerField()),
                ("scores", models.JSONField()),
                (
                    "checkable_share",
                    models.FloatField(blank=True, help_text="From 0 to 1.", null=True),
                ),
                ("published_at", models.DateTimeField(auto_now_add=True)),
                (
                    "claims",
                    models.ManyToManyField(blank=True, related_name="editions", to="claims.claim"),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="editions",
                        to="reports.report",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Candidate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.TextField()),
                ("title", models.TextField(blank=True)),
                ("year", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("is_plan", models.BooleanField(default=False)),
                (
                    "turn",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="When it was drawn, counting unreadable pages too.",
                        null=True,
                    ),
                ),
                ("place", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "for_plans",
                    models.BooleanField(
                        default=False, help_text="Its place is one kept for plans."
                    ),
                ),
                ("error", models.TextField(blank=True, help_text="Why it can't be read.")),
                ("statements", models.JSONField(blank=True, default=list, editable=False)),
                (
                    "document",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="candidates",
                        to="claims.document",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="reports.report",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("private", False), ("subject__isnull", False)),
                    models.Q(("private", True), ("subject__isnull", True)),
                    _connector="OR",
                ),
                name="report_has_a_subject_unless_private",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("private", False)),
                fields=("key", "seed", "size"),
                name="one_report_a_request",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state", "next_run"], name="job_due"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(fields=("report", "stage", "item"), name="job_once"),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(fields=("report", "number"), name="edition_once"),
        ),
    ]

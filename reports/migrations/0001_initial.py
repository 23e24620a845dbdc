import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("claims", "0001_initial"),
        ("subjects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CacheEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(help_text="A hash.", max_length=64, unique=True)),
                ("value", models.BinaryField()),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "verbose_name_plural": "cache entries",
            },
        ),
        migrations.CreateModel(
            name="Host",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=300, unique=True)),
                ("next_turn", models.DateTimeField(db_index=True)),
                (
                    "held_until",
                    models.DateTimeField(help_text="It asked us to stay away until then."),
                ),
            ],
        ),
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
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("probed_on", models.DateField(db_index=True)),
                (
                    "answered_on",
                    models.DateField(
                        blank=True, help_text="When it was last found there.", null=True
                    ),
                ),
                ("missing_since", models.DateField(blank=True, null=True)),
                (
                    "is_dead",
                    models.BooleanField(
                        default=False, help_text="It was missing on a later night too."
                    ),
                ),
                (
                    "sought_on",
                    models.DateField(
                        blank=True,
                        help_text="When the Wayback Machine last said whether it has a copy.",
                        null=True,
                    ),
                ),
                (
                    "captured",
                    models.CharField(blank=True, help_text="That copy's timestamp.", max_length=14),
                ),
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="link",
                        to="claims.document",
                    ),
                ),
            ],
        ),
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
                ("fictional", models.BooleanField(default=False)),
                (
                    "supplied_by",
                    models.CharField(
                        default="operator",
                        help_text="Who gave the names and domains.",
                        max_length=20,
                    ),
                ),
                ("archive_path", models.TextField(blank=True, help_text="Empty for the live web.")),
                ("archive_identity", models.TextField(blank=True)),
                ("as_of", models.DateField()),
                ("seed", models.PositiveBigIntegerField(default=0)),
                (
                    "size",
                    models.PositiveIntegerField(help_text="How many documents it is to read."),
                ),
                ("method_version", models.CharField(max_length=100)),
                (
                    "engine",
                    models.CharField(
                        blank=True, help_text="Noted when work begins.", max_length=100
                    ),
                ),
                ("model_revisions", models.JSONField(blank=True, default=dict)),
                (
                    "budgets",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="How many times the budget it may spend. Staff can add one.",
                    ),
                ),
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
                    "said_on",
                    models.DateField(
                        blank=True,
                        help_text="For an analysis: the date to give its documents.",
                        null=True,
                    ),
                ),
                (
                    "for_visitor",
                    models.BooleanField(
                        default=False,
                        help_text="An analysis from the site's form, which the workers make.",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("working", "Working"),
                            ("paused", "Paused"),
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
                (
                    "erased",
                    models.BooleanField(
                        default=False, help_text="With its subject. It stays hidden."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "chain",
                    models.OneToOneField(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="claims.chain",
                    ),
                ),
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
            name="ModelCall",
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
                            ("refresh", "Downloading official data"),
                            ("upload", "Importing an upload"),
                            ("drift", "Looking for drift"),
                            ("alert", "Alerting staff"),
                            ("figures", "Working out the site's figures"),
                            ("links", "Probing cited pages"),
                            ("health", "Probing services and feeds"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "item",
                    models.CharField(
                        blank=True, help_text="That of the job that made it.", max_length=100
                    ),
                ),
                ("role", models.CharField(max_length=100)),
                ("model", models.TextField()),
                ("is_fallback", models.BooleanField(default=False)),
                ("prompt", models.CharField(max_length=100)),
                ("prompt_version", models.PositiveIntegerField()),
                ("fingerprint", models.CharField(help_text="The prompt's SHA-256.", max_length=64)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("ok", "ok"),
                            ("cut_off", "cut off"),
                            ("refused", "refused"),
                            ("malformed", "malformed"),
                            ("failed", "failed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("input_tokens", models.PositiveIntegerField()),
                ("output_tokens", models.PositiveIntegerField()),
                (
                    "cost",
                    models.FloatField(
                        blank=True, help_text="In US dollars, where it is known.", null=True
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seconds", models.FloatField(blank=True, null=True)),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="reports.report",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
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
                            ("refresh", "Downloading official data"),
                            ("upload", "Importing an upload"),
                            ("drift", "Looking for drift"),
                            ("alert", "Alerting staff"),
                            ("figures", "Working out the site's figures"),
                            ("links", "Probing cited pages"),
                            ("health", "Probing services and feeds"),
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
        migrations.CreateModel(
            name="Lead",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.TextField()),
                (
                    "key",
                    models.CharField(
                        help_text="Shared by spellings of one address.", max_length=64
                    ),
                ),
                ("title", models.TextField(blank=True)),
                ("year", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "captured",
                    models.CharField(blank=True, help_text="A Wayback timestamp.", max_length=14),
                ),
                ("is_own", models.BooleanField(help_text="At one of the subject's domains.")),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="leads",
                        to="reports.report",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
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
                            ("refresh", "Downloading official data"),
                            ("upload", "Importing an upload"),
                            ("drift", "Looking for drift"),
                            ("alert", "Alerting staff"),
                            ("figures", "Working out the site's figures"),
                            ("links", "Probing cited pages"),
                            ("health", "Probing services and feeds"),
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
                            ("set_aside", "Set Aside"),
                        ],
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "interruptions",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Runs cut short, as by the loss of their process or the database.",
                    ),
                ),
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
                (
                    "public_cause",
                    models.TextField(blank=True, help_text="As much of the error as visitors see."),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "report",
                    models.ForeignKey(
                        blank=True,
                        null=True,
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
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("sample", "A new sample"),
                            ("review", "After a review"),
                            ("follow_up", "After a follow-up"),
                        ],
                        default="sample",
                        max_length=20,
                    ),
                ),
                (
                    "followed_to",
                    models.DateField(
                        blank=True,
                        help_text="The day of the latest follow-up whose verdict it counts.",
                        null=True,
                    ),
                ),
                ("scores", models.JSONField()),
                (
                    "checkable_share",
                    models.FloatField(blank=True, help_text="From 0 to 1.", null=True),
                ),
                ("published_at", models.DateTimeField(auto_now_add=True)),
                (
                    "changed",
                    models.ForeignKey(
                        blank=True,
                        help_text="For a revision: the claim whose change brought it about.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="claims.claim",
                    ),
                ),
                (
                    "claims",
                    models.ManyToManyField(blank=True, related_name="editions", to="claims.claim"),
                ),
                (
                    "original",
                    models.ForeignKey(
                        blank=True,
                        help_text="For a revision: the first edition of the same sample.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="reports.edition",
                    ),
                ),
                (
                    "verdicts",
                    models.ManyToManyField(
                        blank=True, related_name="editions", to="claims.verdict"
                    ),
                ),
                (
                    "withdrawn",
                    models.ManyToManyField(
                        blank=True, related_name="withdrawn_in", to="claims.claim"
                    ),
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
        migrations.CreateModel(
            name="Search",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("service", models.CharField(max_length=100)),
                ("query", models.TextField()),
                (
                    "aim",
                    models.CharField(
                        blank=True, choices=[("for", "for"), ("against", "against")], max_length=20
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(default=1)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("results", "Results"),
                            ("nothing", "Nothing found"),
                            ("failed", "Failed"),
                            ("off", "Not made, as the service was off"),
                        ],
                        max_length=20,
                    ),
                ),
                ("found", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("searched_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="searches",
                        to="reports.report",
                    ),
                ),
                (
                    "test",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="searches",
                        to="claims.fixedtest",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "searches",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Service",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(help_text="For feeds, the site's domain.", max_length=300),
                ),
                ("is_feed", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("on", "On"),
                            ("failed", "Off, as it kept failing"),
                            ("staff", "Off, by staff"),
                        ],
                        default="on",
                        max_length=20,
                    ),
                ),
                ("off_since", models.DateField(blank=True, null=True)),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, verbose_name="failures in a row"),
                ),
                (
                    "error",
                    models.TextField(
                        blank=True, help_text="The last probe's, as the public may see it."
                    ),
                ),
                ("probed_on", models.DateField(blank=True, null=True)),
                ("answered_on", models.DateField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "service or feed",
                "verbose_name_plural": "services and feeds",
                "ordering": ["is_feed", "name"],
                "constraints": [
                    models.UniqueConstraint(fields=("is_feed", "name"), name="service_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.TextField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("read", "read"),
                            ("blocked", "blocked"),
                            ("unreadable", "unreadable"),
                            ("failed", "failed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                (
                    "document",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="visits",
                        to="claims.document",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to="reports.report",
                    ),
                ),
                (
                    "test",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to="claims.fixedtest",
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
        migrations.AddConstraint(
            model_name="lead",
            constraint=models.UniqueConstraint(fields=("report", "key"), name="lead_once"),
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
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("report", None),
                    models.Q(("stage__in", ["mail", "recheck", "afresh", "alert"]), _negated=True),
                ),
                fields=("stage", "item"),
                name="errand_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(fields=("report", "number"), name="edition_once"),
        ),
    ]

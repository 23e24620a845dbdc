import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import claims.models.claim


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("subjects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Chain",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("length", models.PositiveIntegerField(default=0)),
                (
                    "head",
                    models.CharField(
                        default="0000000000000000000000000000000000000000000000000000000000000000",
                        max_length=64,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fingerprint", models.CharField(editable=False, max_length=64, unique=True)),
                ("url", models.TextField()),
                (
                    "sha256",
                    models.CharField(
                        help_text="Of the original bytes, which are not kept.", max_length=64
                    ),
                ),
                ("title", models.TextField(blank=True)),
                ("text", models.TextField(blank=True)),
                ("blocks", models.JSONField(blank=True, default=list)),
                ("published", models.DateField(blank=True, null=True)),
                ("modified", models.DateField(blank=True, null=True)),
                ("language", models.TextField(blank=True)),
                ("site_name", models.TextField(blank=True)),
                ("author", models.TextField(blank=True)),
                ("canonical", models.TextField(blank=True)),
                (
                    "archived_url",
                    models.TextField(
                        blank=True, help_text="If it was read in the Wayback Machine."
                    ),
                ),
                (
                    "medium",
                    models.CharField(
                        choices=[
                            ("text", "text"),
                            ("pdf", "pdf"),
                            ("subtitles", "subtitles"),
                            ("transcript", "transcript"),
                        ],
                        default="text",
                        max_length=20,
                    ),
                ),
                (
                    "marks",
                    models.JSONField(
                        blank=True, default=list, help_text="Where pages or seconds begin."
                    ),
                ),
                ("stored_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=claims.models.claim._new_public_id,
                        editable=False,
                        max_length=20,
                        unique=True,
                    ),
                ),
                (
                    "private",
                    models.BooleanField(
                        default=False, help_text="From an analysis, and never shown."
                    ),
                ),
                ("quote", models.TextField()),
                ("start", models.PositiveIntegerField(blank=True, null=True)),
                ("end", models.PositiveIntegerField(blank=True, null=True)),
                ("verified", models.BooleanField()),
                ("paragraph", models.TextField(blank=True)),
                ("headings", models.JSONField(blank=True, default=list)),
                ("restatement", models.TextField(blank=True)),
                ("hedge", models.TextField(blank=True)),
                ("speaker", models.TextField(blank=True)),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("factual", "Fact"),
                            ("promise", "Promise"),
                            ("prediction", "Prediction"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Not checked yet"),
                            ("checked", "Checked"),
                            ("not_yet_due", "Not yet due"),
                            ("not_sampled", "Not sampled"),
                            ("repeat", "Repeat"),
                            ("opinion", "Opinion"),
                            ("vague", "Too vague"),
                            ("counterfactual", "What might have been"),
                            ("no_time_limit", "No time limit"),
                            ("satire", "Satire"),
                            ("internal_only", "Internal only"),
                            ("political", "Party-political"),
                            ("unverified_quote", "Unverified quote"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "type",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("I1", "Attribution"),
                            ("I2", "Event"),
                            ("I3", "Factual definition"),
                            ("I4", "Interpretation"),
                            ("I5", "Legal"),
                            ("I6", "Scientific"),
                            ("I7", "Statistical"),
                            ("I8", "Comparative"),
                            ("I9", "Predictive or promise"),
                            ("I10", "Historical"),
                            ("I11", "Causal"),
                        ],
                        max_length=3,
                    ),
                ),
                (
                    "theme",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("D1", "Politics"),
                            ("D2", "Economy"),
                            ("D3", "Health"),
                            ("D4", "Environment"),
                            ("D5", "Energy"),
                            ("D6", "Transport"),
                            ("D7", "Computing"),
                            ("D8", "Security and privacy"),
                            ("D9", "Telecoms"),
                            ("D10", "Science and space"),
                            ("D11", "Finance"),
                            ("D12", "Business"),
                            ("D13", "Work"),
                            ("D14", "Education"),
                            ("D15", "Law and justice"),
                            ("D16", "Defence"),
                            ("D17", "Food and farming"),
                            ("D18", "Housing and building"),
                            ("D19", "Industry"),
                            ("D20", "Retail and travel"),
                            ("D21", "Media and culture"),
                            ("D22", "Sport"),
                            ("D23", "Society"),
                            ("D24", "Other"),
                        ],
                        max_length=3,
                    ),
                ),
                ("due", models.DateField(blank=True, null=True)),
                (
                    "agreement",
                    models.FloatField(
                        blank=True,
                        help_text="With the second reader's closest claim, from 0 to 1.",
                        null=True,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "displaces",
                    models.ForeignKey(
                        blank=True,
                        help_text="A later statement of this promise, which counted until the sample was extended.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="displaced_by",
                        to="claims.claim",
                    ),
                ),
                (
                    "repeat_of",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="repeats",
                        to="claims.claim",
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="claims",
                        to="subjects.subject",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="claims",
                        to="claims.document",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Erasure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.TextField(help_text="Permanent, so it must not repeat what is erased."),
                ),
                ("ordered_at", models.DateTimeField(auto_now_add=True)),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="erasures",
                        to="claims.claim",
                    ),
                ),
                (
                    "ordered_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="FixedTest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(default=1)),
                ("fixed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("if_true", models.TextField()),
                ("if_mostly_true", models.TextField()),
                ("if_mixed", models.TextField()),
                ("if_mostly_false", models.TextField()),
                ("if_false", models.TextField()),
                (
                    "void_reason",
                    models.TextField(blank=True, help_text="Why the earlier test was voided."),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tests",
                        to="claims.claim",
                    ),
                ),
                (
                    "supersedes",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="superseded_by",
                        to="claims.fixedtest",
                    ),
                ),
            ],
            options={
                "ordering": ["claim_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("quote", models.TextField()),
                ("start", models.PositiveIntegerField(blank=True, null=True)),
                ("end", models.PositiveIntegerField(blank=True, null=True)),
                ("verified", models.BooleanField()),
                ("context", models.TextField(blank=True)),
                (
                    "dated",
                    models.DateField(
                        blank=True, help_text="The day that its words speak from.", null=True
                    ),
                ),
                (
                    "relation",
                    models.CharField(
                        choices=[
                            ("independent", "Independent"),
                            ("affiliated", "Affiliated"),
                            ("own", "Own"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "stance",
                    models.CharField(
                        choices=[
                            ("confirms", "Confirms"),
                            ("contradicts", "Contradicts"),
                            ("partial", "Partial"),
                            ("no_data", "No data"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "origin",
                    models.TextField(help_text="Shared by one publisher's pages, and by copies."),
                ),
                (
                    "match",
                    models.FloatField(
                        blank=True,
                        help_text="How closely research found it to fit the claim, 0 to 1.",
                        null=True,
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
                    ),
                ),
                ("weight", models.FloatField(default=0.3)),
                (
                    "is_rated",
                    models.BooleanField(
                        default=False, help_text="Whether staff had rated its source."
                    ),
                ),
                (
                    "proximity",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[(1, "Primary"), (2, "Secondary"), (3, "Tertiary")],
                        null=True,
                    ),
                ),
                ("open_method", models.BooleanField(blank=True, null=True)),
                ("similarity", models.FloatField(blank=True, null=True)),
                (
                    "signed_score",
                    models.FloatField(
                        blank=True,
                        help_text="From -1, against the claim, to 1.",
                        null=True,
                        verbose_name="evidence score",
                    ),
                ),
                ("found_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="evidence",
                        to="claims.document",
                    ),
                ),
                (
                    "test",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evidence",
                        to="claims.fixedtest",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "evidence",
                "ordering": ["test_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("sample", "Sample"),
                            ("claim", "Claim"),
                            ("test", "Test"),
                            ("stamp", "Stamp"),
                            ("evidence", "Evidence"),
                            ("verdict", "Verdict"),
                            ("vote", "Vote"),
                            ("review", "Review"),
                            ("edition", "Edition"),
                            ("erasure", "Erasure"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "row",
                    models.CharField(help_text="Which one of its kind it is about.", max_length=40),
                ),
                (
                    "facts",
                    models.JSONField(blank=True, help_text="For a stamp or an erasure.", null=True),
                ),
                ("salts", models.JSONField()),
                ("seals", models.JSONField()),
                ("digest", models.CharField(max_length=64)),
                ("previous", models.CharField(max_length=64)),
                ("hash", models.CharField(max_length=64)),
                (
                    "chain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="claims.chain",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "ledger entries",
                "ordering": ["chain_id", "position"],
            },
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("dated", models.DateField()),
                ("due", models.DateField(blank=True, null=True)),
                (
                    "move",
                    models.CharField(
                        choices=[
                            ("made", "Made"),
                            ("restated", "Restated"),
                            ("brought_forward", "Brought forward"),
                            ("put_off", "Put off"),
                            ("weakened", "Weakened"),
                            ("delivered", "Delivered"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "hidden",
                    models.BooleanField(
                        default=False, help_text="Staff found it to be wrongly linked."
                    ),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="claims.claim",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="mentions",
                        to="claims.document",
                    ),
                ),
            ],
            options={
                "ordering": ["dated", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(default=1)),
                (
                    "answer",
                    models.CharField(
                        choices=[
                            ("true", "Resolved true"),
                            ("mostly_true", "Mostly true"),
                            ("mixed", "Mixed"),
                            ("mostly_false", "Mostly false"),
                            ("false", "Resolved false"),
                            ("unresolvable", "Unresolvable"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reason", models.TextField()),
                ("confidence", models.FloatField(blank=True, null=True)),
                (
                    "confidence_kept",
                    models.FloatField(
                        default=1.0,
                        help_text="The share of it that low agreement and flagged votes leave.",
                    ),
                ),
                (
                    "on_time",
                    models.BooleanField(blank=True, help_text="For promises only.", null=True),
                ),
                ("disagreement", models.BooleanField(default=False)),
                ("needs_review", models.BooleanField(default=False)),
                ("engine", models.CharField(max_length=100)),
                ("method_version", models.CharField(blank=True, max_length=100)),
                (
                    "as_of",
                    models.DateField(
                        blank=True,
                        help_text="For a follow-up: the day that research went up to.",
                        null=True,
                    ),
                ),
                ("decided_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "supersedes",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="superseded_by",
                        to="claims.verdict",
                    ),
                ),
                (
                    "test",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="verdicts",
                        to="claims.fixedtest",
                    ),
                ),
            ],
            options={
                "ordering": ["test_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("uphold", "Upheld"),
                            ("correct", "Verdict corrected"),
                            ("void", "Test voided"),
                            ("withdraw", "Claim withdrawn"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reason", models.TextField(help_text="It is published.")),
                (
                    "missing_context",
                    models.BooleanField(
                        default=False, help_text="The claim held, but left out decisive context."
                    ),
                ),
                ("raised_at", models.DateTimeField(help_text="When the matter first came up.")),
                (
                    "decided_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reviews",
                        to="claims.claim",
                    ),
                ),
                (
                    "reviewer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "result",
                    models.OneToOneField(
                        blank=True,
                        help_text="The reviewer's own, where it took the other's place.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="made_by",
                        to="claims.verdict",
                    ),
                ),
                (
                    "verdict",
                    models.ForeignKey(
                        blank=True,
                        help_text="The one that was in force before.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reviews",
                        to="claims.verdict",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "answer",
                    models.CharField(
                        choices=[
                            ("true", "Resolved true"),
                            ("mostly_true", "Mostly true"),
                            ("mixed", "Mixed"),
                            ("mostly_false", "Mostly false"),
                            ("false", "Resolved false"),
                            ("unresolvable", "Unresolvable"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "blind",
                    models.BooleanField(
                        help_text="From the random sample, with the verdict unseen."
                    ),
                ),
                ("reason", models.TextField()),
                ("given_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "reviewer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "verdict",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="labels",
                        to="claims.verdict",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("judge", models.TextField()),
                (
                    "answer",
                    models.CharField(
                        choices=[
                            ("true", "Resolved true"),
                            ("mostly_true", "Mostly true"),
                            ("mixed", "Mixed"),
                            ("mostly_false", "Mostly false"),
                            ("false", "Resolved false"),
                            ("unresolvable", "Unresolvable"),
                        ],
                        max_length=20,
                    ),
                ),
                ("confidence", models.FloatField()),
                ("reasoning", models.TextField()),
                ("on_time", models.BooleanField(blank=True, null=True)),
                ("missing_context", models.BooleanField(default=False)),
                ("names_missing", models.FloatField(blank=True, null=True)),
                ("numbers_missing", models.FloatField(blank=True, null=True)),
                ("unsupported", models.FloatField(blank=True, null=True)),
                ("risk", models.FloatField(blank=True, null=True, verbose_name="grounding risk")),
                (
                    "verdict",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="claims.verdict",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Watch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("look_on", models.DateField(blank=True, db_index=True, null=True)),
                ("looked_on", models.DateField(blank=True, null=True)),
                ("fetch_on", models.DateField(blank=True, db_index=True, null=True)),
                (
                    "fetched_on",
                    models.DateField(
                        blank=True, help_text="When that last told anything.", null=True
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unchanged", "Unchanged"),
                            ("edited", "Edited"),
                            ("removed", "Removed"),
                            ("gone", "Page gone"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "noticed_on",
                    models.DateField(blank=True, help_text="When it was first seen so.", null=True),
                ),
                (
                    "now_reads",
                    models.TextField(
                        blank=True, help_text="What stands in place of an edited quote."
                    ),
                ),
                (
                    "claim",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="watch",
                        to="claims.claim",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "watches",
            },
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("private", False), ("subject__isnull", False)),
                    models.Q(("private", True), ("subject__isnull", True)),
                    _connector="OR",
                ),
                name="claim_has_a_subject_unless_private",
            ),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("end__isnull", False), ("start__isnull", False), ("verified", True)),
                    models.Q(("status", "unverified_quote"), ("verified", False)),
                    _connector="OR",
                ),
                name="claim_is_verified_or_counts_for_nothing",
            ),
        ),
        migrations.AddConstraint(
            model_name="fixedtest",
            constraint=models.UniqueConstraint(fields=("claim", "number"), name="test_once"),
        ),
        migrations.AddConstraint(
            model_name="evidence",
            constraint=models.UniqueConstraint(fields=("test", "number"), name="evidence_once"),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.UniqueConstraint(fields=("chain", "position"), name="entry_once"),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.UniqueConstraint(fields=("test", "number"), name="verdict_once"),
        ),
    ]

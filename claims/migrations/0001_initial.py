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
                ("due", models.DateField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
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
                    "on_time",
                    models.BooleanField(blank=True, help_text="For promises only.", null=True),
                ),
                ("disagreement", models.BooleanField(default=False)),
                ("needs_review", models.BooleanField(default=False)),
                ("engine", models.CharField(max_length=100)),
                ("method_version", models.CharField(blank=True, max_length=100)),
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

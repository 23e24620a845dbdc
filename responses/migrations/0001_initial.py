import django.db.models.deletion
import django.utils.timezone
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import reports.tokens
import responses.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("claims", "0001_initial"),
        ("reports", "0001_initial"),
        ("subjects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Case",
            fields=[],
            options={
                "verbose_name": "case",
                "verbose_name_plural": "review queue",
                "permissions": [
                    ("uphold", "Can uphold a finding, or answer a challenge"),
                    ("correct", "Can correct a verdict"),
                    ("void", "Can void a test"),
                    ("withdraw", "Can withdraw a claim"),
                    ("hide", "Can hide abuse"),
                ],
                "proxy": True,
                "default_permissions": ["view"],
                "indexes": [],
                "constraints": [],
            },
            bases=("claims.claim",),
        ),
        migrations.CreateModel(
            name="HistoricalReply",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                (
                    "reference",
                    models.CharField(
                        db_index=True, default=responses.models._new_reference, max_length=11
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("reply", "Reply"),
                            ("error", "Report of an error"),
                            ("challenge", "Challenge to the method"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "ground",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("new_evidence", "There is new evidence"),
                            ("not_our_words", "These are not our words"),
                            ("wrong_organisation", "This is the wrong organisation"),
                            ("context_left_out", "Context was left out"),
                            ("unfair_test", "The test is unfair"),
                            ("not_yet_due", "It is not yet due"),
                        ],
                        max_length=20,
                    ),
                ),
                ("writer", models.CharField(blank=True, max_length=120)),
                ("text", models.TextField(blank=True)),
                ("link", models.TextField(blank=True)),
                (
                    "filtered",
                    models.BooleanField(
                        default=False, help_text="Private details were left out of it."
                    ),
                ),
                ("confirmed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "site",
                    models.CharField(
                        editable=False, help_text="For links in emails.", max_length=300
                    ),
                ),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Response received, not yet reviewed"),
                            ("answered", "Reviewed"),
                            ("hidden", "Hidden by staff"),
                        ],
                        db_index=True,
                        default="open",
                        max_length=20,
                    ),
                ),
                ("answer", models.TextField(blank=True, help_text="The reviewer's reason.")),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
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
                    "claim",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="claims.claim",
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
                    "review",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="claims.review",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical reply",
                "verbose_name_plural": "historical replies",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Recheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("link", models.TextField(blank=True)),
                (
                    "words",
                    models.TextField(
                        blank=True, help_text="A quote that the reviewer wants looked for."
                    ),
                ),
                ("asked_at", models.DateTimeField(auto_now_add=True)),
                ("note", models.TextField(blank=True, help_text="What became of the link.")),
                (
                    "evidence_before",
                    models.PositiveIntegerField(default=0, help_text="How much the test had."),
                ),
                ("evidence", models.JSONField(blank=True, default=list)),
                ("ballots", models.JSONField(blank=True, default=list)),
                (
                    "engine",
                    models.CharField(
                        blank=True, help_text="Empty if no panel was run.", max_length=100
                    ),
                ),
                ("method_version", models.CharField(blank=True, max_length=100)),
                (
                    "asked_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="recheck",
                        to="reports.job",
                    ),
                ),
                (
                    "review",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rechecks",
                        to="claims.review",
                    ),
                ),
                (
                    "test",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rechecks",
                        to="claims.fixedtest",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField()),
                ("ordered_at", models.DateTimeField(auto_now_add=True)),
                (
                    "rows",
                    models.JSONField(
                        default=dict, help_text="How many of each kind it changed or deleted."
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
                (
                    "subject",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if it was of some words.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="subjects.subject",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reference",
                    models.CharField(
                        default=responses.models._new_reference, max_length=11, unique=True
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=reports.tokens.new_token, editable=False, max_length=32, unique=True
                    ),
                ),
                (
                    "email_token",
                    models.CharField(
                        default=reports.tokens.new_token, editable=False, max_length=32, unique=True
                    ),
                ),
                (
                    "sending",
                    models.CharField(
                        default=reports.tokens.new_token,
                        editable=False,
                        help_text="A keyed hash that is the same when one browser sends one form twice.",
                        max_length=64,
                        unique=True,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("reply", "Reply"),
                            ("error", "Report of an error"),
                            ("challenge", "Challenge to the method"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "ground",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("new_evidence", "There is new evidence"),
                            ("not_our_words", "These are not our words"),
                            ("wrong_organisation", "This is the wrong organisation"),
                            ("context_left_out", "Context was left out"),
                            ("unfair_test", "The test is unfair"),
                            ("not_yet_due", "It is not yet due"),
                        ],
                        max_length=20,
                    ),
                ),
                ("writer", models.CharField(blank=True, max_length=120)),
                ("text", models.TextField(blank=True)),
                ("link", models.TextField(blank=True)),
                (
                    "filtered",
                    models.BooleanField(
                        default=False, help_text="Private details were left out of it."
                    ),
                ),
                (
                    "email",
                    models.EmailField(blank=True, help_text="It is never shown.", max_length=254),
                ),
                (
                    "mail_domain",
                    models.TextField(
                        blank=True,
                        editable=False,
                        help_text="A representative's, kept when `email` is deleted.",
                    ),
                ),
                ("confirmed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "site",
                    models.CharField(
                        editable=False, help_text="For links in emails.", max_length=300
                    ),
                ),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Response received, not yet reviewed"),
                            ("answered", "Reviewed"),
                            ("hidden", "Hidden by staff"),
                        ],
                        db_index=True,
                        default="open",
                        max_length=20,
                    ),
                ),
                ("answer", models.TextField(blank=True, help_text="The reviewer's reason.")),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                (
                    "claim",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="replies",
                        to="claims.claim",
                    ),
                ),
                (
                    "review",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="replies",
                        to="claims.review",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "replies",
                "ordering": ["pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("claim__isnull", True), ("kind", "challenge")),
                            models.Q(
                                models.Q(("kind", "challenge"), _negated=True),
                                ("claim__isnull", False),
                            ),
                            _connector="OR",
                        ),
                        name="reply_has_a_claim_unless_a_challenge",
                    )
                ],
            },
        ),
    ]

from importlib import import_module

from django.db import migrations, models

from claims.triggers import unguarded

GUARDS = import_module("claims.migrations.0002_append_only").GUARDS


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0005_documents"),
    ]

    operations = unguarded(
        [
            migrations.AddField(
                model_name="claim",
                name="theme",
                field=models.CharField(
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
            migrations.AddField(
                model_name="claim",
                name="type",
                field=models.CharField(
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
            migrations.AddField(
                model_name="evidence",
                name="is_rated",
                field=models.BooleanField(
                    default=False, help_text="Whether staff had rated its source."
                ),
            ),
            migrations.AddField(
                model_name="evidence",
                name="open_method",
                field=models.BooleanField(blank=True, null=True),
            ),
            migrations.AddField(
                model_name="evidence",
                name="proximity",
                field=models.PositiveSmallIntegerField(
                    blank=True,
                    choices=[(1, "Primary"), (2, "Secondary"), (3, "Tertiary")],
                    null=True,
                ),
            ),
            migrations.AddField(
                model_name="evidence",
                name="signed_score",
                field=models.FloatField(
                    blank=True,
                    help_text="From -1, against the claim, to 1.",
                    null=True,
                    verbose_name="evidence score",
                ),
            ),
            migrations.AddField(
                model_name="evidence",
                name="similarity",
                field=models.FloatField(blank=True, null=True),
            ),
            migrations.AddField(
                model_name="evidence",
                name="source_class",
                field=models.CharField(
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
            migrations.AddField(
                model_name="evidence",
                name="weight",
                field=models.FloatField(default=0.3),
            ),
            migrations.AddField(
                model_name="review",
                name="missing_context",
                field=models.BooleanField(
                    default=False, help_text="The claim held, but left out decisive context."
                ),
            ),
            migrations.AddField(
                model_name="vote",
                name="missing_context",
                field=models.BooleanField(default=False),
            ),
        ],
        before=GUARDS,
    )

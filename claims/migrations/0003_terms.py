from dataclasses import replace
from importlib import import_module

import django.db.models.deletion
from django.db import migrations, models

from claims.triggers import unguarded

_BEFORE = import_module("claims.migrations.0002_append_only").GUARDS
_ERASABLE = {
    "claims_claim": "stored_terms",
    "claims_fixedtest": "stored_terms",
    "claims_verdict": "stored_outcome",
    "claims_vote": "stored_readings",
}
GUARDS = [
    replace(guard, erasable={**guard.erasable, _ERASABLE[guard.table]: "'[]'"})
    if guard.table in _ERASABLE
    else guard
    for guard in _BEFORE
]


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0002_append_only"),
    ]

    operations = unguarded(
        [
            migrations.AlterModelOptions(
                name="mention",
                options={"ordering": ["pk"]},
            ),
            migrations.AddField(
                model_name="claim",
                name="stored_terms",
                field=models.JSONField(
                    blank=True,
                    help_text="As they were first read. A test may have others.",
                    null=True,
                    verbose_name="terms",
                ),
            ),
            migrations.AddField(
                model_name="fixedtest",
                name="is_successor",
                field=models.BooleanField(
                    default=False, help_text="The earlier test was not voided, but had no terms."
                ),
            ),
            migrations.AddField(
                model_name="fixedtest",
                name="stored_terms",
                field=models.JSONField(blank=True, null=True, verbose_name="terms"),
            ),
            migrations.AddField(
                model_name="mention",
                name="verdict",
                field=models.ForeignKey(
                    blank=True,
                    help_text="The one whose readings it comes from.",
                    null=True,
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="mentions",
                    to="claims.verdict",
                ),
            ),
            migrations.AddField(
                model_name="verdict",
                name="stored_outcome",
                field=models.JSONField(blank=True, null=True, verbose_name="outcome"),
            ),
            migrations.AddField(
                model_name="vote",
                name="stored_readings",
                field=models.JSONField(
                    blank=True,
                    help_text="Empty only if they have been erased.",
                    null=True,
                    verbose_name="readings",
                ),
            ),
            migrations.AlterField(
                model_name="mention",
                name="dated",
                field=models.DateField(blank=True, null=True),
            ),
            migrations.AlterField(
                model_name="mention",
                name="move",
                field=models.CharField(
                    choices=[
                        ("made", "Made"),
                        ("restated", "Restated"),
                        ("brought_forward", "Brought forward"),
                        ("put_off", "Put off"),
                        ("weakened", "Weakened"),
                        ("revised", "Revised"),
                        ("cancelled", "Cancelled"),
                        ("ended", "Ended"),
                        ("delivered", "Delivered"),
                        ("reported", "Reported"),
                    ],
                    max_length=20,
                ),
            ),
        ],
        before=_BEFORE,
        after=GUARDS,
    )

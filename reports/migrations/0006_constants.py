from typing import Any

from django.db import migrations, models

from claims.triggers import Guard, unguarded


def _keep_revisions(apps: Any, editor: Any) -> None:
    """A report's list grows when it is followed up, which must not change its earlier editions."""
    editions = apps.get_model("reports", "Edition").objects
    reports = apps.get_model("reports", "Report").objects.filter(private=False)
    for pk, revisions in reports.values_list("pk", "model_revisions"):
        editions.filter(report=pk).update(made_by={"model_revisions": revisions})


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0005_constants"),
        ("reports", "0005_full_depth"),
        ("subjects", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="report",
            name="one_report_a_request",
        ),
        *unguarded(
            [
                migrations.AddField(
                    model_name="edition",
                    name="made_by",
                    field=models.JSONField(blank=True, default=dict),
                ),
                migrations.RunPython(_keep_revisions, migrations.RunPython.noop),
            ],
            before=[Guard("reports_edition")],
        ),
        migrations.AlterField(
            model_name="report",
            name="state",
            field=models.CharField(
                choices=[
                    ("working", "Working"),
                    ("paused", "Paused"),
                    ("failed", "Failed"),
                    ("finished", "Finished"),
                    ("replaced", "Replaced"),
                ],
                default="working",
                max_length=20,
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("private", False), models.Q(("state", "replaced"), _negated=True)
                ),
                fields=("key", "seed", "size"),
                name="one_report_a_request",
            ),
        ),
    ]

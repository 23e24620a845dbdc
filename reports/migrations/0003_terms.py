from typing import Any

from django.db import migrations, models


def _pass_over_tracing(apps: Any, editor: Any) -> None:
    """That step is gone. After it a report had only to be scored, and an analysis was finished."""
    jobs = apps.get_model("reports", "Job").objects.filter(stage="trace")
    waiting = jobs.exclude(state__in=["done", "set_aside"])
    analyses = apps.get_model("reports", "Report").objects.filter(private=True, jobs__in=waiting)
    analyses.update(state="finished")
    waiting.filter(report__private=True).update(state="done")
    waiting.update(stage="score")


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0002_append_only"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="stage",
            field=models.CharField(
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
                    ("trace", "Tracing promises"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="localwork",
            name="stage",
            field=models.CharField(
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
                    ("trace", "Tracing promises"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="modelcall",
            name="stage",
            field=models.CharField(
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
                    ("trace", "Tracing promises"),
                ],
                max_length=20,
            ),
        ),
        migrations.RunPython(_pass_over_tracing, migrations.RunPython.noop),
    ]

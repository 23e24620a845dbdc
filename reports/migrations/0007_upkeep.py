import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0007_describe_older_claims"),
        ("reports", "0006_methodology"),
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
                    ("trace", "Tracing promises"),
                    ("score", "Scoring"),
                    ("mail", "Sending an email"),
                    ("recheck", "Running the panel again"),
                    ("afresh", "Checking a claim afresh"),
                    ("follow", "Following up a claim"),
                    ("reread", "Reading a source again"),
                    ("drift", "Looking for drift"),
                    ("alert", "Alerting staff"),
                    ("links", "Probing cited pages"),
                    ("health", "Probing services and feeds"),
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
                    ("trace", "Tracing promises"),
                    ("score", "Scoring"),
                    ("mail", "Sending an email"),
                    ("recheck", "Running the panel again"),
                    ("afresh", "Checking a claim afresh"),
                    ("follow", "Following up a claim"),
                    ("reread", "Reading a source again"),
                    ("drift", "Looking for drift"),
                    ("alert", "Alerting staff"),
                    ("links", "Probing cited pages"),
                    ("health", "Probing services and feeds"),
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
                    ("trace", "Tracing promises"),
                    ("score", "Scoring"),
                    ("mail", "Sending an email"),
                    ("recheck", "Running the panel again"),
                    ("afresh", "Checking a claim afresh"),
                    ("follow", "Following up a claim"),
                    ("reread", "Reading a source again"),
                    ("drift", "Looking for drift"),
                    ("alert", "Alerting staff"),
                    ("links", "Probing cited pages"),
                    ("health", "Probing services and feeds"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="search",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("results", "Results"),
                    ("nothing", "Nothing found"),
                    ("failed", "Failed"),
                    ("off", "Not made, as the service was off"),
                ],
                max_length=20,
            ),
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
    ]

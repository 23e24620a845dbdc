from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0003_following"),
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
                ],
                max_length=20,
            ),
        ),
    ]

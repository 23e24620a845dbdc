from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0004_full_depth"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ledgerentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("constants", "Constants"),
                    ("sample", "Sample"),
                    ("claim", "Claim"),
                    ("round", "Round"),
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
    ]

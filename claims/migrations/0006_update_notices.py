from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0005_constants"),
    ]

    operations = [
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
                    ("update", "Update notice"),
                ],
                max_length=20,
            ),
        ),
    ]

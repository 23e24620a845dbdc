from importlib import import_module

import django.db.models.deletion
from django.db import migrations, models

from claims.triggers import unguarded

GUARDS = import_module("reports.migrations.0002_append_only").GUARDS


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0003_following"),
        ("reports", "0002_append_only"),
    ]

    operations = unguarded(
        [
            migrations.AddField(
                model_name="edition",
                name="cause",
                field=models.CharField(
                    choices=[
                        ("sample", "A new sample"),
                        ("review", "After a review"),
                        ("follow_up", "After a follow-up"),
                    ],
                    default="sample",
                    max_length=20,
                ),
            ),
            migrations.AddField(
                model_name="edition",
                name="changed",
                field=models.ForeignKey(
                    blank=True,
                    help_text="For a revision: the claim whose change brought it about.",
                    null=True,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to="claims.claim",
                ),
            ),
            migrations.AddField(
                model_name="edition",
                name="followed_to",
                field=models.DateField(
                    blank=True,
                    help_text="The day of the latest follow-up whose verdict it counts.",
                    null=True,
                ),
            ),
            migrations.AlterField(
                model_name="edition",
                name="original",
                field=models.ForeignKey(
                    blank=True,
                    help_text="For a revision: the first edition of the same sample.",
                    null=True,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="revisions",
                    to="reports.edition",
                ),
            ),
        ],
        before=GUARDS,
    )

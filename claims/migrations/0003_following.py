from importlib import import_module

import django.db.models.deletion
from django.db import migrations, models

from claims.triggers import unguarded

GUARDS = import_module("claims.migrations.0002_append_only").GUARDS


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0002_append_only"),
    ]

    operations = unguarded(
        [
            migrations.AddField(
                model_name="claim",
                name="displaces",
                field=models.ForeignKey(
                    blank=True,
                    help_text="A later statement of this promise, which counted until the sample was extended.",
                    null=True,
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="displaced_by",
                    to="claims.claim",
                ),
            ),
        ],
        before=GUARDS,
    )

from importlib import import_module

from django.db import migrations, models

from claims.triggers import unguarded

GUARDS = import_module("claims.migrations.0002_append_only").GUARDS


class Migration(migrations.Migration):
    dependencies = [("claims", "0007_describe_older_claims")]

    operations = unguarded(
        [
            migrations.AddField(
                "claim",
                "agreement",
                models.FloatField(
                    blank=True,
                    null=True,
                    help_text="With the second reader's closest claim, from 0 to 1.",
                ),
            ),
            migrations.AddField(
                "verdict",
                "confidence_kept",
                models.FloatField(
                    default=1.0,
                    help_text="The share of it that low agreement and flagged votes leave.",
                ),
            ),
            *(
                migrations.AddField("vote", name, models.FloatField(blank=True, null=True))
                for name in ("names_missing", "numbers_missing", "unsupported")
            ),
            migrations.AddField(
                "vote", "risk", models.FloatField("grounding risk", blank=True, null=True)
            ),
        ],
        before=GUARDS,
    )

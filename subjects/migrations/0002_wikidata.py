from typing import Any

from django.db import migrations, models


def _credit_the_operator(apps: Any, editor: Any) -> None:
    for model in ("Subject", "HistoricalSubject"):
        rows = apps.get_model("subjects", model).objects.using(editor.connection.alias)
        rows.filter(scope="operator").update(supplied_by="operator")


class Migration(migrations.Migration):
    dependencies = [
        ("subjects", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="historicalsubject",
            name="description",
            field=models.CharField(blank=True, help_text="Shown beside its name.", max_length=250),
        ),
        migrations.AddField(
            model_name="historicalsubject",
            name="rule_reason",
            field=models.TextField(
                blank=True, editable=False, help_text="What the rules made of its Wikidata item."
            ),
        ),
        migrations.AddField(
            model_name="historicalsubject",
            name="supplied_by",
            field=models.CharField(
                choices=[
                    ("wikidata", "Wikidata"),
                    ("staff", "Staff"),
                    ("operator", "The operator"),
                ],
                default="staff",
                editable=False,
                help_text="Who gave the aliases, domains and affiliates.",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="historicalsubject",
            name="wikidata_id",
            field=models.CharField(
                blank=True,
                help_text="Like Q42. It tells two subjects of one name apart.",
                max_length=11,
                verbose_name="Wikidata item",
            ),
        ),
        migrations.AddField(
            model_name="historicalsubject",
            name="wikipedia_title",
            field=models.CharField(
                blank=True,
                help_text="The title of its article in the English Wikipedia.",
                max_length=255,
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="description",
            field=models.CharField(blank=True, help_text="Shown beside its name.", max_length=250),
        ),
        migrations.AddField(
            model_name="subject",
            name="rule_reason",
            field=models.TextField(
                blank=True, editable=False, help_text="What the rules made of its Wikidata item."
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="supplied_by",
            field=models.CharField(
                choices=[
                    ("wikidata", "Wikidata"),
                    ("staff", "Staff"),
                    ("operator", "The operator"),
                ],
                default="staff",
                editable=False,
                help_text="Who gave the aliases, domains and affiliates.",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="wikidata_id",
            field=models.CharField(
                blank=True,
                help_text="Like Q42. It tells two subjects of one name apart.",
                max_length=11,
                verbose_name="Wikidata item",
            ),
        ),
        migrations.AddField(
            model_name="subject",
            name="wikipedia_title",
            field=models.CharField(
                blank=True,
                help_text="The title of its article in the English Wikipedia.",
                max_length=255,
            ),
        ),
        migrations.AlterField(
            model_name="historicalsubject",
            name="scope",
            field=models.CharField(
                choices=[
                    ("operator", "The operator vouched for it"),
                    ("staff", "Staff found it to be in scope"),
                    ("consent", "Covered by its own consent"),
                    ("refused", "Staff refused it"),
                    ("rule_covered", "Covered by rule, from Wikidata"),
                    ("rule_refused", "Refused by rule, from Wikidata"),
                    ("waiting", "Waiting for staff"),
                ],
                default="staff",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="subject",
            name="key",
            field=models.TextField(db_index=True, editable=False),
        ),
        migrations.AlterField(
            model_name="subject",
            name="scope",
            field=models.CharField(
                choices=[
                    ("operator", "The operator vouched for it"),
                    ("staff", "Staff found it to be in scope"),
                    ("consent", "Covered by its own consent"),
                    ("refused", "Staff refused it"),
                    ("rule_covered", "Covered by rule, from Wikidata"),
                    ("rule_refused", "Refused by rule, from Wikidata"),
                    ("waiting", "Waiting for staff"),
                ],
                default="staff",
                max_length=20,
            ),
        ),
        migrations.AddConstraint(
            model_name="subject",
            constraint=models.UniqueConstraint(
                condition=models.Q(("wikidata_id", ""), _negated=True),
                fields=("wikidata_id",),
                name="one_subject_an_item",
                violation_error_message="Another subject has this Wikidata item.",
            ),
        ),
        migrations.AddConstraint(
            model_name="subject",
            constraint=models.UniqueConstraint(
                condition=models.Q(("wikidata_id", "")),
                fields=("key",),
                name="only_items_tell_namesakes_apart",
            ),
        ),
        migrations.RunPython(_credit_the_operator, migrations.RunPython.noop),
    ]

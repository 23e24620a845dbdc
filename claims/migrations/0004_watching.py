from importlib import import_module

import django.db.models.deletion
from django.db import migrations, models

from claims.triggers import unguarded

GUARDS = import_module("claims.migrations.0002_append_only").GUARDS


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0003_following"),
    ]

    operations = unguarded(
        [
            migrations.AddField(
                model_name="verdict",
                name="as_of",
                field=models.DateField(
                    blank=True,
                    help_text="For a follow-up: the day that research went up to.",
                    null=True,
                ),
            ),
            migrations.CreateModel(
                name="Mention",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("start", models.PositiveIntegerField()),
                    ("end", models.PositiveIntegerField()),
                    ("dated", models.DateField()),
                    ("due", models.DateField(blank=True, null=True)),
                    (
                        "move",
                        models.CharField(
                            choices=[
                                ("made", "Made"),
                                ("restated", "Restated"),
                                ("brought_forward", "Brought forward"),
                                ("put_off", "Put off"),
                                ("weakened", "Weakened"),
                                ("delivered", "Delivered"),
                            ],
                            max_length=20,
                        ),
                    ),
                    (
                        "hidden",
                        models.BooleanField(
                            default=False, help_text="Staff found it to be wrongly linked."
                        ),
                    ),
                    (
                        "claim",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="mentions",
                            to="claims.claim",
                        ),
                    ),
                    (
                        "document",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="mentions",
                            to="claims.document",
                        ),
                    ),
                ],
                options={
                    "ordering": ["dated", "pk"],
                },
            ),
            migrations.CreateModel(
                name="Watch",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("look_on", models.DateField(blank=True, db_index=True, null=True)),
                    ("looked_on", models.DateField(blank=True, null=True)),
                    ("fetch_on", models.DateField(blank=True, db_index=True, null=True)),
                    (
                        "fetched_on",
                        models.DateField(
                            blank=True, help_text="When that last told anything.", null=True
                        ),
                    ),
                    (
                        "source",
                        models.CharField(
                            blank=True,
                            choices=[
                                ("unchanged", "Unchanged"),
                                ("edited", "Edited"),
                                ("removed", "Removed"),
                                ("gone", "Page gone"),
                            ],
                            max_length=20,
                        ),
                    ),
                    (
                        "noticed_on",
                        models.DateField(
                            blank=True, help_text="When it was first seen so.", null=True
                        ),
                    ),
                    (
                        "now_reads",
                        models.TextField(
                            blank=True, help_text="What stands in place of an edited quote."
                        ),
                    ),
                    (
                        "claim",
                        models.OneToOneField(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="watch",
                            to="claims.claim",
                        ),
                    ),
                ],
                options={
                    "verbose_name_plural": "watches",
                },
            ),
        ],
        before=GUARDS,
    )

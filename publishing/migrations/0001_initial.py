import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("reports", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ApiClient",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True)),
                (
                    "is_active",
                    models.BooleanField(default=True, help_text="If not, its token is refused."),
                ),
                ("token_hash", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "verbose_name": "API client",
            },
        ),
        migrations.CreateModel(
            name="CurrentEdition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        help_text="That of its subject.", primary_key=True, serialize=False
                    ),
                ),
                (
                    "edition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reports.edition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HistoricalApiClient",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=200)),
                (
                    "is_active",
                    models.BooleanField(default=True, help_text="If not, its token is refused."),
                ),
                ("created_at", models.DateTimeField(blank=True, editable=False)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical API client",
                "verbose_name_plural": "historical API clients",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="ListedCorrection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        help_text="That of the row that it stands for.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reports.report",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ListedClaim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        help_text="That of the row that it stands for.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "holdable_for",
                    models.CharField(
                        blank=True,
                        help_text="The engine, if its verdict is failed and unreviewed.",
                        max_length=100,
                    ),
                ),
                (
                    "is_current",
                    models.BooleanField(help_text="Its subject's current edition has it."),
                ),
                ("kind", models.CharField(blank=True, max_length=20)),
                ("type", models.CharField(blank=True, max_length=3)),
                ("theme", models.CharField(blank=True, max_length=3)),
                ("status", models.CharField(max_length=20)),
                ("due", models.DateField(blank=True, null=True)),
                (
                    "awaited_on",
                    models.DateField(
                        blank=True, help_text="`due`, if it is coming due.", null=True
                    ),
                ),
                ("answer", models.CharField(blank=True, max_length=20)),
                ("level", models.CharField(blank=True, max_length=20)),
                ("corroborated", models.BooleanField(blank=True, null=True)),
                (
                    "repeat_of",
                    models.CharField(
                        blank=True,
                        help_text="If it was checked: the claim that counts instead.",
                        max_length=20,
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reports.report",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["is_current", "id", "holdable_for"], name="claim_by_is_current"
                    ),
                    models.Index(
                        fields=["kind", "id", "is_current", "holdable_for"], name="claim_by_kind"
                    ),
                    models.Index(
                        fields=["type", "id", "is_current", "holdable_for"], name="claim_by_type"
                    ),
                    models.Index(
                        fields=["theme", "id", "is_current", "holdable_for"], name="claim_by_theme"
                    ),
                    models.Index(
                        fields=["status", "id", "is_current", "holdable_for"],
                        name="claim_by_status",
                    ),
                    models.Index(
                        fields=["answer", "id", "is_current", "holdable_for"],
                        name="claim_by_answer",
                    ),
                    models.Index(
                        fields=["level", "id", "is_current", "holdable_for"], name="claim_by_level"
                    ),
                    models.Index(
                        fields=["due", "id", "is_current", "holdable_for"], name="claim_by_due"
                    ),
                    models.Index(
                        fields=["corroborated", "id", "is_current", "holdable_for"],
                        name="claim_by_corroborated",
                    ),
                    models.Index(
                        fields=["holdable_for", "id", "is_current"], name="claim_by_holdable_for"
                    ),
                    models.Index(
                        fields=["awaited_on", "id", "is_current", "holdable_for"],
                        name="claim_by_awaited_on",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="ListedPassage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        help_text="That of the row that it stands for.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "holdable_for",
                    models.CharField(
                        blank=True,
                        help_text="The engine, if its verdict is failed and unreviewed.",
                        max_length=100,
                    ),
                ),
                ("relation", models.CharField(max_length=20)),
                ("source_class", models.CharField(max_length=20)),
                (
                    "stance",
                    models.CharField(
                        blank=True, help_text="Empty until it is judged.", max_length=20
                    ),
                ),
                ("verified", models.BooleanField()),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reports.report",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["verified", "id", "holdable_for"], name="passage_by_verified"
                    ),
                    models.Index(
                        fields=["relation", "id", "verified", "holdable_for"],
                        name="passage_by_relation",
                    ),
                    models.Index(
                        fields=["source_class", "id", "verified", "holdable_for"],
                        name="passage_by_source_class",
                    ),
                    models.Index(
                        fields=["stance", "id", "verified", "holdable_for"],
                        name="passage_by_stance",
                    ),
                ],
            },
        ),
    ]

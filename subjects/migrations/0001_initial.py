import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Subject",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("key", models.TextField(editable=False, unique=True)),
                (
                    "slug",
                    models.SlugField(
                        editable=False,
                        help_text="Kept when the name changes.",
                        max_length=80,
                        unique=True,
                    ),
                ),
                (
                    "aliases",
                    models.JSONField(blank=True, default=list, help_text="Its other names."),
                ),
                (
                    "domains",
                    models.JSONField(
                        blank=True, default=list, help_text="The domains that it owns."
                    ),
                ),
                (
                    "affiliates",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="The domains of its parents, subsidiaries and partners.",
                    ),
                ),
                (
                    "fictional",
                    models.BooleanField(default=False, help_text="Invented, as sample data."),
                ),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("operator", "The operator vouched for it"),
                            ("staff", "Staff found it to be in scope"),
                            ("consent", "Covered by its own consent"),
                            ("refused", "Staff refused it"),
                        ],
                        default="staff",
                        max_length=20,
                    ),
                ),
                (
                    "scope_note",
                    models.TextField(
                        blank=True,
                        help_text="Why it is covered or refused, or where its consent is filed.",
                    ),
                ),
                ("consent_given_on", models.DateField(blank=True, null=True)),
                (
                    "consent_withdrawn_on",
                    models.DateField(
                        blank=True,
                        help_text="Once this is set, nothing about the subject is shown.",
                        null=True,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="HistoricalSubject",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("key", models.TextField(db_index=True, editable=False)),
                (
                    "slug",
                    models.SlugField(
                        editable=False, help_text="Kept when the name changes.", max_length=80
                    ),
                ),
                (
                    "aliases",
                    models.JSONField(blank=True, default=list, help_text="Its other names."),
                ),
                (
                    "domains",
                    models.JSONField(
                        blank=True, default=list, help_text="The domains that it owns."
                    ),
                ),
                (
                    "affiliates",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="The domains of its parents, subsidiaries and partners.",
                    ),
                ),
                (
                    "fictional",
                    models.BooleanField(default=False, help_text="Invented, as sample data."),
                ),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("operator", "The operator vouched for it"),
                            ("staff", "Staff found it to be in scope"),
                            ("consent", "Covered by its own consent"),
                            ("refused", "Staff refused it"),
                        ],
                        default="staff",
                        max_length=20,
                    ),
                ),
                (
                    "scope_note",
                    models.TextField(
                        blank=True,
                        help_text="Why it is covered or refused, or where its consent is filed.",
                    ),
                ),
                ("consent_given_on", models.DateField(blank=True, null=True)),
                (
                    "consent_withdrawn_on",
                    models.DateField(
                        blank=True,
                        help_text="Once this is set, nothing about the subject is shown.",
                        null=True,
                    ),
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
                "verbose_name": "historical subject",
                "verbose_name_plural": "historical subjects",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
    ]

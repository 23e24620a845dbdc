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
                    "wikidata_id",
                    models.CharField(
                        blank=True,
                        help_text="Like Q42. It tells two subjects of one name apart.",
                        max_length=11,
                        verbose_name="Wikidata item",
                    ),
                ),
                (
                    "wikipedia_title",
                    models.CharField(
                        blank=True,
                        help_text="The title of its article in the English Wikipedia.",
                        max_length=255,
                    ),
                ),
                (
                    "isin",
                    models.CharField(
                        blank=True,
                        help_text="Of its shares. It finds its row in lists.",
                        max_length=12,
                        verbose_name="ISIN",
                    ),
                ),
                (
                    "lei",
                    models.CharField(
                        blank=True,
                        help_text="Its legal entity identifier.",
                        max_length=20,
                        verbose_name="LEI",
                    ),
                ),
                (
                    "description",
                    models.CharField(
                        blank=True, help_text="Shown beside its name.", max_length=250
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
                    "mail_domains",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Where staff have confirmed that addresses are its own.",
                    ),
                ),
                (
                    "supplied_by",
                    models.CharField(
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
                (
                    "is_person",
                    models.BooleanField(
                        default=False, help_text="Not an organisation.", verbose_name="a person"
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
                            ("rule_covered", "Covered by rule, from Wikidata"),
                            ("rule_refused", "Refused by rule, from Wikidata"),
                            ("waiting", "Waiting for staff"),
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
                (
                    "rule_reason",
                    models.TextField(
                        blank=True,
                        editable=False,
                        help_text="What the rules made of its Wikidata item.",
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
                ("key", models.TextField(db_index=True, editable=False)),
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
                    "wikidata_id",
                    models.CharField(
                        blank=True,
                        help_text="Like Q42. It tells two subjects of one name apart.",
                        max_length=11,
                        verbose_name="Wikidata item",
                    ),
                ),
                (
                    "wikipedia_title",
                    models.CharField(
                        blank=True,
                        help_text="The title of its article in the English Wikipedia.",
                        max_length=255,
                    ),
                ),
                (
                    "isin",
                    models.CharField(
                        blank=True,
                        help_text="Of its shares. It finds its row in lists.",
                        max_length=12,
                        verbose_name="ISIN",
                    ),
                ),
                (
                    "lei",
                    models.CharField(
                        blank=True,
                        help_text="Its legal entity identifier.",
                        max_length=20,
                        verbose_name="LEI",
                    ),
                ),
                (
                    "description",
                    models.CharField(
                        blank=True, help_text="Shown beside its name.", max_length=250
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
                    "mail_domains",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Where staff have confirmed that addresses are its own.",
                    ),
                ),
                (
                    "supplied_by",
                    models.CharField(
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
                (
                    "is_person",
                    models.BooleanField(
                        default=False, help_text="Not an organisation.", verbose_name="a person"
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
                            ("rule_covered", "Covered by rule, from Wikidata"),
                            ("rule_refused", "Refused by rule, from Wikidata"),
                            ("waiting", "Waiting for staff"),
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
                (
                    "rule_reason",
                    models.TextField(
                        blank=True,
                        editable=False,
                        help_text="What the rules made of its Wikidata item.",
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
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("wikidata_id", ""), _negated=True),
                        fields=("wikidata_id",),
                        name="one_subject_an_item",
                        violation_error_message="Another subject has this Wikidata item.",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("wikidata_id", "")),
                        fields=("key",),
                        name="only_items_tell_namesakes_apart",
                    ),
                ],
            },
        ),
    ]

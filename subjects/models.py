from collections.abc import Callable
from itertools import count
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import slugify
from simple_history.models import HistoricalRecords

from method.subjects import Profile
from subjects.identifiers import clean_isin, clean_lei
from subjects.names import (
    LONGEST_ITEM_ID,
    LONGEST_NAME,
    clean_domain,
    clean_item_id,
    clean_name,
    name_key,
)

LONGEST_DESCRIPTION = 250


class Scope(models.TextChoices):
    """How a subject came to be covered, or that it is not."""

    OPERATOR = "operator", "The operator vouched for it"
    STAFF = "staff", "Staff found it to be in scope"
    CONSENT = "consent", "Covered by its own consent"
    REFUSED = "refused", "Staff refused it"
    RULE_COVERED = "rule_covered", "Covered by rule, from Wikidata"
    RULE_REFUSED = "rule_refused", "Refused by rule, from Wikidata"
    WAITING = "waiting", "Waiting for staff"


# A new look-up may change these. Staff's decisions it never does.
SET_BY_RULE = (Scope.RULE_COVERED, Scope.RULE_REFUSED, Scope.WAITING)


class Supplier(models.TextChoices):
    """Who gave a subject's domains, aliases and affiliates. It is never a visitor."""

    WIKIDATA = "wikidata", "Wikidata"
    STAFF = "staff", "Staff"
    OPERATOR = "operator", "The operator"


def is_covered(path: str = "") -> models.Q:
    """`path` leads to the subject, as "report__subject__" does. A join reads only that one."""

    def where(**lookups: object) -> models.Q:
        return models.Q(**{path + lookup: value for lookup, value in lookups.items()})

    allowed = where(scope__in=[Scope.OPERATOR, Scope.STAFF, Scope.RULE_COVERED])
    consenting = where(scope=Scope.CONSENT, consent_given_on__isnull=False)
    return (allowed | consenting) & where(consent_withdrawn_on=None)


class SubjectQuerySet(models.QuerySet["Subject"]):
    def covered(self) -> Self:
        """Those that may be reported on and shown. Every public page must keep to them."""
        return self.filter(is_covered())

    def waiting(self) -> Self:
        return self.filter(scope=Scope.WAITING, consent_withdrawn_on=None)

    def barred(self) -> Self:
        """Those that were decided against. One that waits for staff is not among them."""
        return self.exclude(pk__in=(self.covered() | self.waiting()).values("pk"))

    def named(self, name: str) -> Self:
        return self.filter(key=name_key(name))


class Subject(models.Model):
    SUPPLIED = ("aliases", "domains", "affiliates")  # the fields that `supplied_by` speaks for

    name = models.CharField(max_length=LONGEST_NAME)
    key = models.TextField(db_index=True, editable=False)
    slug = models.SlugField(
        max_length=80, unique=True, editable=False, help_text="Kept when the name changes."
    )
    wikidata_id = models.CharField(
        "Wikidata item",
        max_length=LONGEST_ITEM_ID,
        blank=True,
        help_text="Like Q42. It tells two subjects of one name apart.",
    )
    wikipedia_title = models.CharField(
        max_length=255, blank=True, help_text="The title of its article in the English Wikipedia."
    )
    isin = models.CharField(
        "ISIN", max_length=12, blank=True, help_text="Of its shares. It finds its row in lists."
    )
    lei = models.CharField(
        "LEI", max_length=20, blank=True, help_text="Its legal entity identifier."
    )
    description = models.CharField(
        max_length=LONGEST_DESCRIPTION, blank=True, help_text="Shown beside its name."
    )
    aliases = models.JSONField(default=list, blank=True, help_text="Its other names.")
    domains = models.JSONField(default=list, blank=True, help_text="The domains that it owns.")
    affiliates = models.JSONField(
        default=list, blank=True, help_text="The domains of its parents, subsidiaries and partners."
    )
    mail_domains = models.JSONField(
        default=list, blank=True, help_text="Where staff have confirmed that addresses are its own."
    )
    supplied_by = models.CharField(
        max_length=20,
        choices=Supplier,
        default=Supplier.STAFF,
        editable=False,
        help_text="Who gave the aliases, domains and affiliates.",
    )
    is_person = models.BooleanField("a person", default=False, help_text="Not an organisation.")
    fictional = models.BooleanField(default=False, help_text="Invented, as sample data.")
    scope = models.CharField(max_length=20, choices=Scope, default=Scope.STAFF)
    scope_note = models.TextField(
        blank=True, help_text="Why it is covered or refused, or where its consent is filed."
    )
    rule_reason = models.TextField(
        blank=True, editable=False, help_text="What the rules made of its Wikidata item."
    )
    consent_given_on = models.DateField(null=True, blank=True)
    consent_withdrawn_on = models.DateField(
        null=True, blank=True, help_text="Once this is set, nothing about the subject is shown."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    history = HistoricalRecords()
    objects = SubjectQuerySet.as_manager()

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(
                name="one_subject_an_item",
                fields=["wikidata_id"],
                condition=~models.Q(wikidata_id=""),
                violation_error_message="Another subject has this Wikidata item.",
            ),
            models.UniqueConstraint(
                name="only_items_tell_namesakes_apart",
                fields=["key"],
                condition=models.Q(wikidata_id=""),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.name)
        self.slug = self.slug or self._free_slug()
        super().save(*args, **kwargs)

    @property
    def profile(self) -> Profile:
        return Profile(self.name, tuple(self.aliases), tuple(self.domains), tuple(self.affiliates))

    @property
    def is_covered(self) -> bool:
        """As the database has it now."""
        return Subject.objects.covered().filter(pk=self.pk).exists()

    @property
    def is_waiting(self) -> bool:
        return self.scope == Scope.WAITING and not self.consent_withdrawn_on

    def clean(self) -> None:
        errors: dict[str, Any] = {}
        lists: dict[str, Callable[[str], str]] = {"aliases": clean_name}
        lists |= dict.fromkeys(("domains", "affiliates", "mail_domains"), clean_domain)
        for field, clean in lists.items():
            try:
                setattr(self, field, _clean_list(getattr(self, field), clean))
            except ValidationError as error:
                errors[field] = error
        try:
            self.name = clean_name(self.name)
        except ValidationError as error:
            errors["name"] = error
        codes = {"wikidata_id": clean_item_id, "isin": clean_isin, "lei": clean_lei}
        for field, clean in codes.items():
            try:
                setattr(self, field, getattr(self, field) and clean(getattr(self, field)))
            except ValidationError as error:
                errors[field] = error
        namesakes = Subject.objects.named(self.name).filter(wikidata_id="").exclude(pk=self.pk)
        if not self.wikidata_id and namesakes.exists():
            errors["name"] = "There is already a subject of this name."
        if self.scope == Scope.CONSENT and not self.consent_given_on:
            errors["consent_given_on"] = "Enter the day on which consent was given."
        given, withdrawn = self.consent_given_on, self.consent_withdrawn_on
        if given and withdrawn and withdrawn < given:
            errors["consent_withdrawn_on"] = (
                "This is before the day on which consent was given. If it was given anew, "
                "clear this date."
            )
        if errors:
            raise ValidationError(errors)

    def _free_slug(self) -> str:
        stem = slugify(self.key.replace("/", " "))[:70].strip("-") or "subject"
        slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(slug for slug in slugs if not Subject.objects.filter(slug=slug).exists())


def _clean_list(values: object, clean: Callable[[str], str]) -> list[str]:
    values = values or []
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise ValidationError('Give a list of texts, like ["one", "two"].')
    return list(dict.fromkeys(clean(value) for value in values if value.strip()))

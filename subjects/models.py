from collections.abc import Callable
from itertools import count
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import slugify
from simple_history.models import HistoricalRecords

from method.subjects import Profile
from subjects.names import LONGEST_NAME, clean_domain, clean_name, name_key


class Scope(models.TextChoices):
    """How a subject came to be covered, or that it is not."""

    OPERATOR = "operator", "The operator vouched for it"
    STAFF = "staff", "Staff found it to be in scope"
    CONSENT = "consent", "Covered by its own consent"
    REFUSED = "refused", "Staff refused it"


class SubjectQuerySet(models.QuerySet["Subject"]):
    def covered(self) -> Self:
        """Those that may be reported on and shown. Every public page must go through this."""
        return (
            self.filter(consent_withdrawn_on=None)
            .exclude(scope=Scope.REFUSED)
            .exclude(scope=Scope.CONSENT, consent_given_on=None)
        )

    def barred(self) -> Self:
        return self.exclude(pk__in=self.covered().values("pk"))

    def named(self, name: str) -> Self:
        return self.filter(key=name_key(name))


class Subject(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    key = models.TextField(unique=True, editable=False)
    slug = models.SlugField(
        max_length=80, unique=True, editable=False, help_text="Kept when the name changes."
    )
    aliases = models.JSONField(default=list, blank=True, help_text="Its other names.")
    domains = models.JSONField(default=list, blank=True, help_text="The domains that it owns.")
    affiliates = models.JSONField(
        default=list, blank=True, help_text="The domains of its parents, subsidiaries and partners."
    )
    fictional = models.BooleanField(default=False, help_text="Invented, as sample data.")
    scope = models.CharField(max_length=20, choices=Scope, default=Scope.STAFF)
    scope_note = models.TextField(
        blank=True, help_text="Why it is covered or refused, or where its consent is filed."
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

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.name)
        self.slug = self.slug or self._free_slug()
        super().save(*args, **kwargs)

    @property
    def profile(self) -> Profile:
        return Profile(self.name, tuple(self.aliases), tuple(self.domains), tuple(self.affiliates))

    def clean(self) -> None:
        errors: dict[str, Any] = {}
        lists = {"aliases": clean_name, "domains": clean_domain, "affiliates": clean_domain}
        for field, clean in lists.items():
            try:
                setattr(self, field, _clean_list(getattr(self, field), clean))
            except ValidationError as error:
                errors[field] = error
        try:
            self.name = clean_name(self.name)
        except ValidationError as error:
            errors["name"] = error
        if Subject.objects.named(self.name).exclude(pk=self.pk).exists():
            errors["name"] = "There is already a subject of this name."
        if self.scope == Scope.CONSENT and not self.consent_given_on:
            errors["consent_given_on"] = "Enter the day on which consent was given."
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

"""Which editions to compare: from a shared address, or from names as a visitor types them."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import ValidationError
from django.urls import reverse

from method.comparing import FEWEST_SUBJECTS, MOST_SUBJECTS
from reports.models import Edition
from reports.views.editions import find_edition, subject_of, with_editions
from subjects import directory, search
from subjects.models import Subject
from subjects.names import LONGEST_NAME, name_key

_MOST_SUGGESTED = 5
_ORDINALS = ("First", "Second", "Third", "Fourth")
_SHARED = re.compile(r"([a-z0-9_-]{1,80})(?:@([0-9]{1,9}))?")
_PASTED = re.compile(r"/subjects/([a-z0-9_-]{1,80})(?:/editions/([0-9]{1,9}))?/?(?:[?#].*)?$")


@dataclass(frozen=True)
class Choice:
    """A subject's edition of that number or, with no number, its current one."""

    slug: str
    number: int | None = None

    def __str__(self) -> str:
        return self.slug if self.number is None else f"{self.slug}@{self.number}"

    @property
    def path(self) -> str:
        pinned = "" if self.number is None else f"editions/{self.number}/"
        return reverse("subject", args=[self.slug]) + pinned


def address_of(choices: list[Choice]) -> str:
    return f"{reverse('compare')}?{urlencode({'subject': choices}, doseq=True, safe='@')}"


class CompareForm(forms.Form):
    """`texts` are names or reports' addresses. If `shared`, they are SLUG or SLUG@EDITION."""

    def __init__(self, texts: list[str], *, shared: bool = False) -> None:
        self._too_many = any(map(str.strip, texts[MOST_SUBJECTS:]))
        self._shared = shared
        names = [f"name{n}" for n in range(1, MOST_SUBJECTS + 1)]
        self._texts = dict(zip(names, texts, strict=False))
        super().__init__(self._texts if texts else None)
        self.chosen: dict[str, tuple[Choice, Edition]] = {}
        self.suggested: dict[str, list[tuple[Subject, str]]] = {}
        for index, (name, ordinal) in enumerate(zip(names, _ORDINALS, strict=True)):
            self.fields[name] = forms.CharField(
                label=f"{ordinal} subject{' (optional)' if index >= FEWEST_SUBJECTS else ''}",
                required=False,
                max_length=2 * LONGEST_NAME,
                error_messages={"max_length": "That is too long for a name or an address."},
            )

    def clean(self) -> dict[str, Any]:
        if self._too_many:
            self.add_error(None, f"At most {MOST_SUBJECTS} subjects can be compared at once.")
        for field, text in list(self.cleaned_data.items()):
            try:
                if text:
                    self._choose(field, text)
            except ValidationError as error:
                self.add_error(field, error)
        # An address with one subject is how a report's page starts a comparison.
        if not self.errors and not self._shared and len(self.chosen) < FEWEST_SUBJECTS:
            empty = next(field for field in self.fields if field not in self.chosen)
            self.add_error(empty, f"Name at least {FEWEST_SUBJECTS} subjects to compare.")
        return self.cleaned_data

    def _choose(self, field: str, text: str) -> None:
        match = _SHARED.fullmatch(text.lower()) if self._shared else _PASTED.search(text.lower())
        if match:
            choice = Choice(match[1], int(match[2]) if match[2] else None)
        elif self._shared:
            raise ValidationError(f"There is no published report at “{text}”.")
        else:
            choice = Choice(self._named(field, text).slug)
        if not (edition := find_edition(choice.slug, choice.number)):
            raise ValidationError(f"There is no published report at “{text}”.")
        subject = subject_of(edition)
        if self._shared:
            is_plain = choice.number is None and not self._has_namesake(subject)
            self._texts[field] = subject.name if is_plain else choice.path
        if any(other.slug == choice.slug for other, _ in self.chosen.values()):
            raise ValidationError(f"{subject.name} is named twice. Choose another subject.")
        self.chosen[field] = choice, edition

    def _named(self, field: str, text: str) -> Subject:
        """Only a whole name chooses a subject: a guess could put the wrong one on show."""
        key = name_key(text)
        if len(exact := list(with_editions().filter(key=key))) == 1:
            return exact[0]
        near = exact or directory.likeliest(text, with_editions())
        whole = [s for s in near if any(search.is_same_name(text, n) for n in s.profile.names)]
        if len(whole) == 1:
            return whole[0]
        self.suggested[field] = [(s, self._instead(field, s)) for s in near[:_MOST_SUGGESTED]]
        if whole:
            raise ValidationError(f"More than one subject is called “{text}”. Choose which.")
        raise ValidationError(f"No subject with a published report is called “{text}”.")

    def _instead(self, field: str, subject: Subject) -> str:
        """The address of this form, with that subject in that field."""
        text = Choice(subject.slug).path if self._has_namesake(subject) else subject.name
        return f"{reverse('compare')}?{urlencode(self._texts | {field: text})}"

    def _has_namesake(self, subject: Subject) -> bool:
        return with_editions().filter(key=subject.key).exclude(pk=subject.pk).exists()

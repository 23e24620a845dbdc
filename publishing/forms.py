from typing import Any

from django import forms

from publishing import listed
from publishing.search import LONGEST_SEARCH
from reports.forms import ClaimFilters, FilterForm
from subjects.models import Subject


class _SubjectField(forms.ModelChoiceField):
    def prepare_value(self, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else super().prepare_value(value)

    def to_python(self, value: Any) -> Any:
        return super().to_python(self.prepare_value(value))

    def label_from_instance(self, subject: Any) -> str:
        return f"{subject.name}{' (fictional)' if subject.fictional else ''}"


class SubjectFilter(FilterForm):
    subject = _SubjectField(
        Subject.objects.none(),
        to_field_name="slug",
        required=False,
        empty_label="All subjects",
        error_messages={"invalid_choice": "Choose the subject from the list."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["subject"].queryset = listed.subjects()  # type: ignore[attr-defined]


class SearchForm(SubjectFilter, ClaimFilters):
    q = forms.CharField(
        label="Words in the claim",
        required=False,
        max_length=LONGEST_SEARCH,
        help_text="Put a phrase in quotation marks.",
        widget=forms.SearchInput,
        error_messages={"max_length": f"A search can have at most {LONGEST_SEARCH} characters."},
    )

    field_order = ["q", "subject", "kind", "answer"]

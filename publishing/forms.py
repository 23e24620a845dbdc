from typing import Any, cast

from django import forms

from publishing import listed
from publishing.search import LONGEST_SEARCH
from reports.forms import ClaimFilters, FilterForm
from subjects.forms import SubjectField


class SubjectFilter(FilterForm):
    subject = SubjectField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = cast(SubjectField, self.fields["subject"])
        field.offer(listed.subjects(), blank="All subjects")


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

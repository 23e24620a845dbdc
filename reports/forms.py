"""The filters. All are sent by GET, so that every view has an address."""

from typing import Any

from django import forms

from method.answers import Verdict
from method.statements import Kind, Status
from method.topics import ClaimType, Theme

GRADED_ONLY = "graded"


class _Filter(forms.ChoiceField):
    def __init__(self, label: str, choices: dict[str, str]) -> None:
        unknown = {"invalid_choice": f"Choose the {label.lower()} from the list."}
        super().__init__(label=label, choices=choices, required=False, error_messages=unknown)

    def prepare_value(self, value: Any) -> str:
        return self.to_python(value)

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


class _CodeFilter(_Filter):
    def to_python(self, value: Any) -> str:
        return super().to_python(value).upper()


class FilterForm(forms.Form):
    def chosen(self) -> dict[str, Any]:
        """The filters in force. One that is not on its list shows its error and filters nothing."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


class ClaimFilters(FilterForm):
    kind = _Filter("Kind", {"": "All kinds"} | {kind.value: kind.label for kind in Kind})
    answer = _Filter(
        "Verdict",
        {"": "All verdicts", GRADED_ONLY: "All but unresolvable"}
        | {answer.value: answer.label for answer in Verdict},
    )
    type = _CodeFilter("Type", {"": "All types"} | {t.value: t.label for t in ClaimType})
    theme = _CodeFilter("Theme", {"": "All themes"} | {t.value: t.label for t in Theme})


class StatementFilters(FilterForm):
    status = _Filter(
        "Status",
        {"": "All statuses"} | {s.value: s.label for s in Status if s is not Status.CHECKED},
    )

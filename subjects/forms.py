from typing import Any

from django import forms

from subjects import directory
from subjects.models import Subject, SubjectQuerySet
from subjects.names import LONGEST_NAME

MOST_IN_A_LIST = 50


class SubjectField(forms.CharField):
    """A list to choose from or, where that would be too long, a box for a name.

    Either takes a slug. Only a whole name chooses a subject: a guess could show the wrong one.
    """

    default_error_messages = {
        "invalid_choice": "Choose the subject from the list.",
        "unknown": "No subject here is called “%(typed)s”. Type its whole name.",
        "namesakes": "More than one subject is called “%(typed)s”. Type one of: %(slugs)s.",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, **options)

    def offer(self, among: SubjectQuerySet, *, blank: str) -> None:
        self._among = among
        first = among.order_by("key", "pk").values_list("slug", "name", "fictional")
        if len(rows := list(first[: MOST_IN_A_LIST + 1])) > MOST_IN_A_LIST:
            self.widget.attrs["placeholder"] = "Type its name"
            return
        named = [(slug, f"{name}{' (fictional)' * fictional}") for slug, name, fictional in rows]
        self.widget = forms.Select(choices=[("", blank), *named])

    def prepare_value(self, value: Any) -> Any:
        return value.strip().lower() if value and self._is_a_list else value

    def clean(self, value: Any) -> Subject | None:
        if not (typed := super().clean(value)):
            return None
        found = list(self._among.filter(slug=typed) or self._among.named(typed))
        found = found or list(self._among.filter(slug=typed.lower()))
        found = found or directory.called(typed, self._among)
        if len(found) == 1:
            return found[0]
        code = "namesakes" if found else "invalid_choice" if self._is_a_list else "unknown"
        details = {"typed": typed, "slugs": ", ".join(each.slug for each in found)}
        raise forms.ValidationError(self.error_messages[code], code, details)

    @property
    def _is_a_list(self) -> bool:
        return isinstance(self.widget, forms.Select)

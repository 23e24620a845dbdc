"""What a visitor can send. Never a domain, an alias or an affiliate."""

from django import forms

from sources.privacy import drop_private
from subjects.names import LONGEST_NAME, clean_item_id, clean_name

_NAME_ERRORS = {
    "required": "Type the name of an organisation or a person.",
    "max_length": "Shorten the name to %(limit_value)d characters or fewer.",
    "null_characters_not_allowed": "The name holds a hidden character. Type it again.",
}


def public_name(typed: str) -> str:
    """A name that may be stored, or sent to Wikidata. Raises ValidationError."""
    name = clean_name(typed)
    if drop_private(name) != name:
        raise forms.ValidationError("Give only the name, with nothing about anyone’s private life.")
    return name


class SearchForm(forms.Form):
    q = forms.CharField(
        label="Find an organisation or person",
        required=False,
        max_length=LONGEST_NAME,
        widget=forms.SearchInput,
        error_messages=_NAME_ERRORS,
    )


class ItemForm(forms.Form):
    item = forms.CharField()

    def clean_item(self) -> str:
        return clean_item_id(self.cleaned_data["item"])


class NameForm(forms.Form):
    name = forms.CharField(
        label="Name of the organisation or person",
        max_length=LONGEST_NAME,
        error_messages=_NAME_ERRORS,
    )

    def clean_name(self) -> str:
        return public_name(self.cleaned_data["name"])

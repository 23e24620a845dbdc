"""What a visitor sends."""

from typing import Any

from django import forms

from responses.fields import Link, Words, for_publishing
from responses.models import LONGEST_WRITER, Reply

LONGEST_TEXT = 5000
_PRIVATE = "We leave out anything on someone’s family, health, home or whereabouts, and that would"


class ReplyForm(forms.Form):
    """`filtered` says, once it is valid, whether any of the text was left out."""

    ground = forms.ChoiceField(
        label="On what ground?",
        choices=Reply.Ground,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), "Choose a ground for your reply."
        ),
    )
    text = Words(
        "What you want to say",
        LONGEST_TEXT,
        rows=8,
        missing="Write what you want to say.",
        help_text=f"It is published. Up to {LONGEST_TEXT:,} characters, as plain text.",
    )
    link = Link("Link to evidence (optional)", help_text="A page that anyone can read.")
    writer = Words(
        "Who is writing",
        LONGEST_WRITER,
        missing="Say who is writing.",
        help_text="It is published. A role will do, such as “Press office”.",
    )
    email = forms.EmailField(
        label="Email address (optional)",
        required=False,
        max_length=254,
        help_text="It is never shown. We use it to tell you what staff decide.",
        widget=forms.EmailInput(attrs={"autocomplete": "email"}),
        error_messages=dict.fromkeys(
            ("invalid", "max_length", "null_characters_not_allowed"),
            "Give an email address like name@example.org, or leave it empty.",
        ),
    )
    # People never see it. Its name is none that a browser would fill in for them.
    remarks = forms.CharField(
        label="Leave this empty",
        required=False,
        widget=forms.TextInput(attrs={"tabindex": "-1", "autocomplete": "off"}),
    )

    def __init__(self, *args: Any, kind: Reply.Kind, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.filtered = False
        if kind is not Reply.Kind.REPLY:
            del self.fields["ground"]

    def clean_text(self) -> str:
        return self._public("text", f"{_PRIVATE} leave nothing. Put it another way.")

    def clean_writer(self) -> str:
        return self._public("writer", f"{_PRIVATE} leave nothing. Give only a name or a role.")

    def clean_email(self) -> str:
        name, at, domain = self.cleaned_data["email"].rpartition("@")
        try:
            return f"{name}{at}{domain.encode('idna').decode().lower()}"
        except UnicodeError:
            raise forms.ValidationError(self.fields["email"].error_messages["invalid"]) from None

    def clean(self) -> None:
        if self.cleaned_data.pop("remarks", "unreadable"):
            raise forms.ValidationError(
                "A field that is meant to stay empty was filled in, as programs do. "
                "Nothing was stored. If you are a person, empty it and send the form again."
            )

    def _public(self, name: str, if_nothing_is_left: str) -> str:
        typed = self.cleaned_data[name]
        if not (text := for_publishing(typed)):
            raise forms.ValidationError(if_nothing_is_left)
        self.filtered |= text != typed
        return text[:LONGEST_WRITER] if name == "writer" else text

from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from intake.forms import public_name
from responses.fields import Link, Words
from sources.decoding import LARGEST_PAGE
from sources.speech.recordings import LARGEST_RECORDING, LONGEST_RECORDING, is_recording
from subjects.names import LONGEST_NAME

LONGEST_TEXT = 200_000
_HEAD = 4096  # bytes, by which a recording is told
_DATES = ["%Y-%m-%d", "%d/%m/%Y", "%d.%m.%Y", "%d %B %Y", "%d %b %Y", "%B %d, %Y"]


def _size(size: int) -> str:
    return f"{size // 2**20} MiB"


class AnalysisForm(forms.Form):
    subject = Words(
        "Whose words are they?",
        LONGEST_NAME,
        missing="Type the name of the organisation or public figure.",
        help_text="Only this subject’s statements are checked.",
    )
    picked = forms.RegexField(
        r"^(subject:[\w-]{1,80}|item:Q[0-9]{1,12})$",
        label="Which one?",
        required=False,
        widget=forms.RadioSelect,
    )
    link = Link("A link", help_text="To a public page, document, recording or YouTube video.")
    file = forms.FileField(
        label="Or a file",
        required=False,
        help_text=f"HTML, PDF, Word, plain text or subtitles, up to {_size(LARGEST_PAGE)}. "
        f"Audio or video, up to {_size(LARGEST_RECORDING)} and {LONGEST_RECORDING // 60} minutes.",
        error_messages={"empty": "That file is empty."},
    )
    text = Words("Or pasted text", LONGEST_TEXT, rows=8)
    said_on = forms.DateField(
        label="When was it said? (optional)",
        required=False,
        input_formats=_DATES,
        help_text="Like 31 March 2024. Give it if the document has no date: “next year” needs one.",
        error_messages={"invalid": "Write the date like 31 March 2024 or 2024-03-31."},
    )

    def clean_subject(self) -> str:
        return public_name(self.cleaned_data["subject"])

    def clean_file(self) -> UploadedFile | None:
        if file := self.cleaned_data["file"]:
            largest = LARGEST_RECORDING if is_recording(file.read(_HEAD)) else LARGEST_PAGE
            if file.size > largest:
                raise forms.ValidationError(f"That file is over the limit of {_size(largest)}.")
        return file

    def clean_said_on(self) -> date | None:
        if (day := self.cleaned_data["said_on"]) and day > timezone.localdate():
            raise forms.ValidationError("The day on which it was said can’t be in the future.")
        return day

    def clean(self) -> dict[str, Any]:
        ways = ("link", "file", "text")
        given = sum(bool(self.cleaned_data.get(way) or way in self.errors) for way in ways)
        if given == 0:
            self.add_error("link", "Give a link, a file or some text.")
        elif given > 1:
            self.add_error("link", "Give just one of a link, a file and some text.")
        return self.cleaned_data

    def offer(self, choices: list[tuple[str, str]]) -> None:
        self.fields["picked"].widget.choices = choices

    @property
    def document(self) -> str | Iterable[bytes]:
        given = self.cleaned_data
        return given["link"] or (
            given["file"].chunks() if given["file"] else [_utf8(given["text"])]
        )


def _utf8(text: str) -> bytes:
    """With the mark, so that no encoding that the text itself names is believed."""
    return text.encode("utf-8-sig", errors="replace")

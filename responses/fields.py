"""Fields that take text and links as people type them."""

import re
import unicodedata
from typing import Any

from django import forms

from sources.addresses import LONGEST_ADDRESS, is_web_address
from sources.privacy import drop_private
from subjects.names import clean_domain

_LINE_BREAKS = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# Controls, and the marks that reverse the text around them. None is anything that a reader sees.
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_SCHEME = re.compile(r"[a-z][a-z0-9+-]*:(?!\d+(?:/|$))", re.IGNORECASE)


class Words(forms.CharField):
    """With `rows` it keeps its line breaks, each of which counts as one character."""

    def __init__(self, label: str, longest: int, *, rows: int = 0, missing: str = "", **more: Any):
        too_long = f"Shorten this to {longest:,} characters or fewer. It has %(show_value)d."
        super().__init__(
            label=label,
            max_length=longest,
            required=bool(missing),
            widget=forms.Textarea(attrs={"rows": rows}) if rows else None,
            error_messages={"required": missing, "max_length": f"{label}: {too_long}"},
            **more,
        )

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # with `maxlength`, a browser would silently cut off what is pasted

    def to_python(self, value: Any) -> str:
        text = _UNSEEN.sub("", _LINE_BREAKS.sub("\n", str(value or "")))
        text = unicodedata.normalize("NFC", text).strip()
        if isinstance(self.widget, forms.Textarea):
            return re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.rstrip, text.split("\n"))))
        return " ".join(text.split())


class StaffWords(Words):
    """What staff publish. They are told of private details, where a visitor's are left out."""

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        if for_publishing(text) != text:
            raise forms.ValidationError(
                f"{self.label}: this is published, so leave out email addresses, and anything on "
                "someone’s family, health, home or whereabouts."
            )
        return text


class Link(Words):
    def __init__(self, label: str, **more: Any) -> None:
        super().__init__(label, LONGEST_ADDRESS, **more)
        self.widget.attrs |= {"inputmode": "url", "spellcheck": "false"}

    def clean(self, value: Any) -> str:
        if not (link := super().clean(value).strip('<>"“” ')):
            return ""
        if scheme := _SCHEME.match(link):
            link = scheme[0].lower() + link[scheme.end() :]
        else:
            link = f"https://{link.removeprefix('//')}"
        if not _is_plain_link(link):
            secret = ", with no password in it" if "@" in link else ""
            raise forms.ValidationError(
                f"Give one link to a public web page, like example.org/news{secret}."
            )
        return link.replace(" ", "%20")


def for_publishing(text: str) -> str:
    """Without private-life sentences or email addresses."""
    lines = (drop_private(line) for line in _EMAIL.sub("[address left out]", text).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _is_plain_link(link: str) -> bool:
    if not is_web_address(link) or re.match(r"[^/]*//[^/?#]*[@\\]|.* https?://", link):
        return False
    try:
        return bool(clean_domain(link))
    except forms.ValidationError:
        return False

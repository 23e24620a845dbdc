"""An edition's claims as a CSV file that a spreadsheet opens without changing or running any."""

import csv
import re

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from method.answers import Verdict
from method.topics import ClaimType, Theme
from publishing.api.protocol import public
from publishing.api.shapes import claims_in
from reports.models import Edition
from reports.output import Json
from reports.views.editions import edition_or_404

# `label` stands for the verdict and `level` is spelt out, since
# Excel would make logical values of "true" and "false".
_COLUMNS = (
    *("subject", "fictional", "edition", "as_of", "id", "published", "quote", "verified"),
    *("restatement", "kind", "status", "due", "label", "value", "on_time", "confidence"),
    *("disagreement", "held", "reviewed", "outdated", "notice", "url", "evidence_urls"),
    *("page", "method_version", "type", "theme", "corroborated", "level"),
    *("disclosure", "disclosure_words", "outcome"),
)
_LONGEST_CELL = 32_000  # Excel's holds 32,767 characters
# Where the list separator is a semicolon, Excel starts a new cell at each one.
_FORMULA = re.compile(r'(^|;)(?=[ "]*[-=+@＝＋－＠])')
_NUMBER = re.compile(r"\d+(e\d+)?", re.IGNORECASE)
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f\ufeff]+")


@require_safe
@public
def claims_csv(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    edition = edition_or_404(slug, number)
    headers = {
        "Content-Disposition": f'attachment; filename="{slug}-edition-{number}.csv"',
        "X-Robots-Tag": "noindex",
    }
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8", headers=headers)
    writer = csv.writer(response, lineterminator="\r\n")
    writer.writerow(_COLUMNS)
    for claim in claims_in(request, edition):
        row = _row(edition, claim)
        writer.writerow(_cell(row[name]) for name in _COLUMNS)
    return response


def _row(edition: Edition, claim: Json) -> Json:
    sources = dict.fromkeys(each["url"] for each in claim["evidence"] if each["verified"])
    disclosure = claim["disclosure"] or {}
    return claim | {
        "disclosure": disclosure.get("finding"),
        "disclosure_words": disclosure.get("words"),
        "outcome": claim["outcome"] and claim["outcome"]["summary"],
        "edition": edition.number,
        "as_of": edition.as_of,
        "method_version": edition.method_version,
        "value": edition.constants.value_of(Verdict(claim["verdict"]))
        if claim["verdict"]
        else None,
        "type": claim["type"] and ClaimType(claim["type"]).label,
        "theme": claim["theme"] and Theme(claim["theme"]).label,
        "level": claim["level"] and f"{claim['level'].label} (eight-level scale)",
        "evidence_urls": " ".join(sources),
    }


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return round(value, 3)
    if not isinstance(value, str):
        return value
    text = _FORMULA.sub(r"\1'", _BREAKS.sub(" ", value).strip())[:_LONGEST_CELL]
    return f"'{text}" if _NUMBER.fullmatch(text) else text  # or an id could be rounded

"""A model names a time in plain words, and code works out which days those are."""

import re
from datetime import date, timedelta

from engines.hosted.replies import Fault
from engines.local.language.dates import find_dates
from method.periods import Period

_YEAR = re.compile(r"\b(?:19|2\d)\d\d\b")
_LONGEST = 80


def period_of(words: str, anchor: date | None, *, ahead: bool) -> Period | None:
    """None if there are no words, or if they count from a day that is not known."""
    if not words.strip():
        return None
    sides = re.split(r" (?:to|or) ", " ".join(words[:_LONGEST].split()), maxsplit=1)
    # A bare "March" or "2031" is read as a date only after a word like "in".
    found = [find_dates(f"in {side}.", anchor, ahead=ahead) for side in sides]
    if not all(found):
        raise Fault("A time is not in one of the plain forms that were listed.")
    periods = [mention.period for mentions in found for mention in mentions]
    known = [period for period in periods if period]
    if len(known) < len(periods):
        return None
    return Period(min(period.first for period in known), max(period.last for period in known))


def due_date(words: str, anchor: date | None, *, page_text: str) -> date | None:
    """The last day of a deadline. A year that the page doesn't give would be the model's guess."""
    for year in _YEAR.findall(words):
        if not re.search(rf"(?<!\d){year}(?!\d)|(?:FY ?|['’]|\d[/–-]){year[2:]}(?!\d)", page_text):
            raise Fault("A deadline has a year that the page does not give. Do no arithmetic.")
    period = period_of(words, anchor, ahead=True)
    if period and re.match(r"\s*before (?!.*\b(?:end|out)\b)", words, re.IGNORECASE):
        return period.first - timedelta(days=1)
    return period.last if period else None

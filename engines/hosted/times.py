"""A model names a time in plain words, and code works out which days those are."""

import re
from datetime import date, timedelta

from engines.hosted.replies import Fault
from engines.rules.language.dates import find_dates
from engines.rules.language.foreign import dates_in
from engines.rules.language.lexicon import foreign_languages
from method.periods import Period

_YEAR = re.compile(r"(?<!\d)(?:19|2\d)\d\d\b")
_COUNTED = re.compile(r"\b(?:this|next|last|ago|within|today|yesterday|tomorrow)\b", re.IGNORECASE)
_BEFORE_ALL_OF = re.compile(r"\s*before (?!.*\b(?:ends?|out|close|mid|middle|EOY)\b)", re.I)
_LONGEST = 80


def period_of(
    words: str, anchor: date | None, *, ahead: bool, year_end: int | None = None
) -> Period | None:
    """None if there are no words, or if they count from a day that is not known."""
    if not words.strip():
        return None
    words = " ".join(words[:_LONGEST].split())
    *start, end = re.split(r" (?:to|or) ", words, maxsplit=1)
    periods = _periods(end, anchor, year_end, ahead=ahead)
    for side in start:
        if periods[-1] and _YEAR.search(end) and not _COUNTED.search(side):
            # "May to June 2031" starts in the May before that June, whenever it was written.
            anchor, ahead = periods[-1].last, False
        periods += _periods(side, anchor, year_end, ahead=ahead)
    known = [period for period in periods if period]
    if len(known) < len(periods):
        return None
    return Period(min(period.first for period in known), max(period.last for period in known))


def due_date(
    words: str, anchor: date | None, *, page_text: str, year_end: int | None = None
) -> date | None:
    """The last day of a deadline. A year that the page doesn't give would be the model's guess."""
    for year in _YEAR.findall(words):
        if not _gives(page_text, year):
            raise Fault("A deadline has a year that the page does not give. Do no arithmetic.")
    period = period_of(words, anchor, ahead=True, year_end=year_end)
    if period and _BEFORE_ALL_OF.match(words):
        return period.first - timedelta(days=1)
    return period.last if period else None


def check_years(field: str, words: str, source: str, *, near: date | None) -> None:
    """A year must be in the source, or be one that "last year" or "next year" could mean there."""
    for year in re.findall(r"(?<!\d)\d{4}\b", words):
        if not (_gives(source, year) or (near and abs(int(year) - near.year) <= 1)):
            raise Fault(f"`{field}` has a year that its claim or passage does not give.")


def _gives(text: str, year: str) -> bool:
    return bool(re.search(rf"(?<!\d){year}(?!\d)|(?:FY ?|['’]|\d[/–-]){year[2:]}(?!\d)", text))


def _periods(
    words: str, anchor: date | None, year_end: int | None, *, ahead: bool
) -> list[Period | None]:
    # A bare "March" or "2031" is read as a date only after a word like "in".
    mentions = find_dates(f"in {words}.", anchor, ahead=ahead, year_end=year_end)
    if mentions and mentions[0].start <= len("in ") and mentions[-1].end >= len(f"in {words}"):
        return [mention.period for mention in mentions]
    for language in foreign_languages():
        # English would find the year in "Mitte 2031", and miss the rest.
        whole = dates_in(words, language, anchor, ahead=ahead)
        if len(whole) == 1 and whole[0].end - whole[0].start == len(words):
            return [whole[0].period]
    if not mentions:
        raise Fault("A time is not in one of the plain forms that were listed.")
    return [mention.period for mention in mentions]

"""Reading the line under a title: when a page was published or changed, and who wrote it."""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from urllib.parse import urlsplit

from sources.wordlists import DATA, load, patterns

_DATA = load(DATA / "dates.toml")
WORDS = patterns(_DATA["patterns"])

_MONTHS = {name: at for at, names in enumerate(_DATA["months"], 1) for name in names.split()}
_MONTH = "|".join(sorted(_MONTHS, key=len, reverse=True))
_YEAR = r"(?P<y>(?:19|20)\d\d)"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th|er|\.)?"
_FORMS = [
    re.compile(rf"(?<![\d.]){form}(?!\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR}[-/.年](?P<m>\d\d?)[-/.月](?P<d>\d\d?)",
        rf"{_DAY}(?: of |[ -])?(?P<m>{_MONTH})\.?,?[ -]{_YEAR}",
        rf"\b(?P<m>{_MONTH})\.? {_DAY}(?:, ?| ){_YEAR}",
        rf"(?P<d>\d\d?)\. ?(?P<m>\d\d?)\. ?{_YEAR}",
        rf"(?P<d>\d\d?)(?P<either>[/-])(?P<m>\d\d?)[/-]{_YEAR}",
    )
]
# "By March 2030" and "By Q2" name a deadline. "By May Jones" names an author.
_DEADLINE = re.compile(
    rf"{WORDS['by'].pattern}(?:(?:{_MONTH}|{_DATA['periods']})[ -]*)+(?:\d|$)", re.IGNORECASE
)
_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)[/-](\d\d?)[/-](\d\d?)(?=[/_.-]|$)")
_ORDINALS = {word: str(at) for at, word in enumerate(_DATA["ordinals"], 1)}
_ISSUE_MARK = re.compile(rf"\b(?:{_MONTH}|{'|'.join(_ORDINALS)})\b|\d+(?:\.\d+)*")
LONGEST_BYLINE = 200


@dataclass(frozen=True)
class WrittenDate:
    start: int
    end: int
    day: date


@dataclass(frozen=True)
class Dates:
    published: date | None = None
    modified: date | None = None
    explicit: bool = False  # the line says in words that this is when it was published


def written_dates(text: str, language: str | None = None) -> list[WrittenDate]:
    """The full dates in a text, in order. One such as 01/02/2024 needs a language to settle it."""
    dates = []
    for form in _FORMS:
        for found in form.finditer(text):
            if day := _day_of(found, day_first=language in _DATA["day_first_languages"]):
                dates.append(WrittenDate(found.start(), found.end(), day))
    return sorted(dates, key=lambda written: written.start)


def is_byline(text: str) -> bool:
    """Whether a line near the title holds only names, dates and their labels."""
    if len(text) > LONGEST_BYLINE:
        return False
    if _DEADLINE.match(text):
        return False
    undated = text
    for form in _FORMS:
        undated = form.sub(" ", undated)
    if undated == text and not re.match(WORDS["by"].pattern + r"(?-i:[A-ZÀ-Þ@])", text, re.I):
        return False
    if any(WORDS["other_date"].search(text[: each.start]) for each in written_dates(text, "fr")):
        return False
    words = re.findall(r"[^\W\d_]{2,}", WORDS["filler"].sub(" ", undated))
    prose = sum(word.islower() for word in words)
    if text.endswith((".", "!", "?", ":")):
        return prose == 0 and (not words or bool(WORDS["byline_opening"].match(text)))
    return prose <= (3 if WORDS["byline_opening"].match(text) else 1)


def byline_dates(text: str, language: str | None) -> Dates:
    """Each date is told by the words before it. One with no label is the publication date."""
    published = modified = None
    explicit, cursor = False, 0
    for written in written_dates(text, language):
        label, cursor = text[cursor : written.start], written.end
        changed = [found.end() for found in WORDS["modified"].finditer(label)]
        issued = [found.end() for found in WORDS["published"].finditer(label)]
        if max(changed, default=0) > max(issued, default=0):
            modified = modified or written.day
        elif not published and not WORDS["other_date"].search(label):
            published, explicit = written.day, bool(issued)
    return Dates(published, modified, explicit)


def dateline(text: str, language: str | None) -> date | None:
    """The date in a press release's opening, as in "BERGEN, 3 March 2021 – ..."."""
    for written in written_dates(text[:100], language)[:1]:
        before = text[: written.start]
        if (
            WORDS["place"].fullmatch(before)
            and WORDS["dash"].match(text, written.end)
            and not (WORDS["modified"].search(before) or WORDS["other_date"].search(before))
        ):
            return written.day
    return None


def address_date(url: str) -> date | None:
    found = url.startswith("http") and _IN_ADDRESS.search(urlsplit(url).path)
    dates = written_dates("-".join(found.groups())) if found else []
    return dates[0].day if dates else None


def _day_of(found: re.Match[str], *, day_first: bool) -> date | None:
    day, name = int(found["d"]), found["m"].casefold()
    month = int(name) if name.isdecimal() else _MONTHS.get(name, 0)
    if "either" in found.groupdict() and day != month:
        if month > 12:
            day, month = month, day
        elif day <= 12 and not day_first:
            return None
    try:
        return date(int(found["y"]), month, day)
    except ValueError:
        return None


def end_of_period_reported(title: str, opening: list[str]) -> date | None:
    """For a report on a year or a quarter, the day on which that ended."""
    is_report = WORDS["yearly_report"].search(title)
    named = re.findall(r"(?<![\d/–-])(?:19|20)\d\d(?![\d/–-])", title)
    for line in (title, *opening):
        ended = WORDS["period_ended"].search(line)
        dates = written_dates(line[ended.end() :][:30]) if ended else []
        is_on_cover = len(line) <= LONGEST_BYLINE and not line.endswith(".")
        if dates and dates[0].start == 0 and (is_on_cover or str(dates[0].day.year) in named):
            return dates[0].day
    is_financial = any(map(WORDS["financial_year"].search, (title, *opening)))
    return (
        date(int(named[0]), 12, 31) if is_report and len(named) == 1 and not is_financial else None
    )


@lru_cache(maxsize=4096)
def issue_of(title: str) -> tuple[frozenset[str], str]:
    """The months and numbers that tell a title from the next in its series, and the rest of it."""
    marks = _ISSUE_MARK.findall(title.lower())
    same = (f"month {_MONTHS[m]}" if m in _MONTHS else _ORDINALS.get(m, m) for m in marks)
    return frozenset(same), _ISSUE_MARK.sub("", title.lower())

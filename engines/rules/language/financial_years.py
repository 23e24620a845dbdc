"""When a subject's financial year ends, from what its pages say.

The answer is a month as `calendars` counts it: above 12 for a firm that names a year by its start.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from engines.rules.language.calendars import (
    DECEMBER,
    month_number,
    nearest_month_end,
    year_name,
)
from engines.rules.language.dates import find_dates
from engines.rules.language.lexicon import has, pattern, table
from method.subjects import Profile
from sources.pages import Page

_REACH = 60  # characters before a statement in which it is said whose year it is
_QUICKEST_RESULTS, _SLOWEST_RESULTS = timedelta(days=9), timedelta(days=90)
_LAST_OF_A_START_NAMED_YEAR = 18  # no year is named for less than half of itself


@dataclass(frozen=True)
class _Clue:
    month: int  # from 1 to 12
    year_end: int | None = None  # where it also shows which year gives its name


def usual_year_end(pages: Iterable[Page]) -> int | None:
    """What most of a subject's own pages say. Each has one vote."""
    stated, implied = [], []
    for page in pages:
        if clue := _commonest(_clues(page)):
            stated.append(clue)
        if clue := _implied(page):
            implied.append(clue)
    months = {clue.month for clue in stated}
    return _settled(stated + [clue for clue in implied if clue.month in months or not stated])


def year_end_of(page: Page, subject: Profile) -> int | None:
    """The year's end by which to read a page about the subject. The page's own word comes first."""
    stated = _commonest(_clues(page))
    if stated is None:
        return subject.year_end
    if stated.year_end is None and subject.year_end and subject.year_end % 12 == stated.month % 12:
        return subject.year_end
    return _settled([stated])


def _settled(clues: Iterable[_Clue]) -> int | None:
    if (clue := _commonest(clues)) is None:
        return None
    # Years that end in January or February are as often named for their start: take the later.
    return clue.year_end or (clue.month + 12 if clue.month <= 2 else clue.month)


def _commonest(clues: Iterable[_Clue]) -> _Clue | None:
    counts = Counter(clues)
    months = Counter(clue.month for clue in counts.elements())
    if not months:
        return None
    month = max(months, key=lambda month: (months[month], month))
    named = [clue for clue in counts if clue.month == month and clue.year_end]
    return max(named, key=lambda clue: (counts[clue], clue.year_end), default=_Clue(month))


def _implied(page: Page) -> _Clue | None:
    """A quarter's results come out some weeks after it ends, so their title and date show when."""
    title = pattern("and_full_year").sub("", page.title)
    if not (page.published and has("results", title)) or has("before_results", title):
        return None
    named = (mention.period for mention in find_dates(title, None, ahead=False))
    civil = next((period for period in named if period and 89 < period.days < 93), None)
    if civil is None:
        return None
    if timedelta(0) < page.published - civil.last <= _SLOWEST_RESULTS:
        return _Clue(DECEMBER, DECEMBER)
    out = page.published - _QUICKEST_RESULTS
    year_end = DECEMBER + (out.year - civil.last.year) * 12 + out.month - 1 - civil.last.month
    return _Clue((year_end - 1) % 12 + 1, year_end) if 1 <= year_end < DECEMBER else None


@lru_cache(maxsize=256)
def _clues(page: Page) -> tuple[_Clue, ...]:
    lines = (line for line in page.text.split("\n") if _may_state_it(line.lower()))
    return tuple(clue for line in lines for clue in _clues_in(line, page.published))


def _may_state_it(line: str) -> bool:
    return any(word in line for word in ("fiscal", "financial year", "fy", "year ended"))


def _clues_in(line: str, published: date | None) -> Iterator[_Clue]:
    for name in ("year_is_civil", "year_ends", "year_begins", "part_ends"):
        for found in pattern(name).finditer(line):
            if has("anothers_year", line[max(found.start() - _REACH, 0) : found.start()]):
                continue
            try:
                yield (
                    _Clue(DECEMBER, DECEMBER)
                    if name == "year_is_civil"
                    else _clue(found, published)
                )
            except ValueError:
                continue


def _clue(found: re.Match[str], published: date | None) -> _Clue:
    parts = {key: value.lower() for key, value in found.groupdict().items() if value}
    day = int(parts.get("day") or parts.get("day_after") or 1)
    if not parts.keys() & {"day", "day_after", "begins", "first_week"}:
        day = 28
    month = month_number(parts["month"])
    year = int(parts["year"]) if "year" in parts else None
    if year is None and published and "ended" in found[0].lower():
        year = published.year - (month > published.month)
    end = nearest_month_end(date(year or 2000, month, day))
    months = end.year * 12 + end.month - 1 + _months_left(parts)
    name = year_name(parts.get("name") or parts.get("name_first", ""))
    if not (year and name.number) or name.second:
        return _Clue(months % 12 + 1)
    year_end = months - name.number * 12 + 1
    if not 1 <= year_end <= _LAST_OF_A_START_NAMED_YEAR:
        raise ValueError("the day is not in the year that is named")
    return _Clue(months % 12 + 1, year_end)


def _months_left(parts: dict[str, str]) -> int:
    """From the day that is given to the end of its financial year."""
    if "begins" in parts:
        return 12
    if "rank" in parts and (rank := table("ranks")[parts["rank"]]) > 0:
        return 12 - rank * table("lengths")[parts["part"]]
    return 0

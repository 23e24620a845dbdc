"""Finding the dates in a sentence, and working out which days they mean."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from engines.rules.language.lexicon import pattern, table
from method import periods
from method.periods import Period

# A date with no year may lie this far on the wrong side of the page's date.
_SLACK = timedelta(days=20)
_Parts = Mapping[str, str]


@dataclass(frozen=True)
class DateMention:
    """A date in a text, with the words that tie it in ("by the end of").

    `period` is None for a date that can't be placed, such as "next year" on an undated page.
    `link` is one of by, before, open, since, until, to, start, or "" for in, on and the like.
    """

    start: int
    end: int
    period: Period | None
    link: str
    relative: bool


@dataclass(frozen=True)
class _View:
    """Where the speaker stands in time, and which way they are looking."""

    anchor: date | None
    ahead: bool

    @property
    def today(self) -> date:
        if self.anchor is None:
            raise ValueError("undated")
        return self.anchor

    def place(self, parts: _Parts, within: Callable[[int], Period]) -> Period:
        """A yearly period, in the year that is named or else in the nearest that fits."""
        if parts.get("year"):
            return within(int(parts["year"]))
        if parts.get("shift"):
            return within(self.today.year + table("shifts")[parts["shift"]])
        options = [within(self.today.year + step) for step in (-1, 0, 1)]
        turn = table("shifts").get(parts.get("turn", ""))
        if turn == 1:
            return next(period for period in options if period.first > self.today)
        if turn == -1:
            return next(period for period in options[::-1] if period.last < self.today)
        if self.ahead:
            return next(period for period in options if period.last >= self.today - _SLACK)
        return next(period for period in options[::-1] if period.first <= self.today + _SLACK)


def _month_number(name: str) -> int:
    return table("month_numbers")[name[:3]]


def _iso(parts: _Parts, view: _View) -> Period:
    return periods.day(date(int(parts["year"]), int(parts["month"]), int(parts["day"])))


def _day(parts: _Parts, view: _View) -> Period:
    month, day = _month_number(parts["month"]), int(parts["day"])
    return view.place(parts, lambda year: periods.day(date(year, month, day)))


def _month(parts: _Parts, view: _View) -> Period:
    month = _month_number(parts["month"])
    return view.place(parts, lambda year: periods.months(year, month, month))


def _part(parts: _Parts, view: _View) -> Period:
    if "letter" in parts:
        length, rank = (3 if parts["letter"] == "q" else 6), int(parts["number"])
    else:
        length, rank = table("parts")[parts["part"]], table("ranks")[parts["rank"]]
    last = 12 if rank < 0 else rank * length
    if last > 12:
        raise ValueError("no such part of a year")
    return view.place(parts, lambda year: periods.months(year, last - length + 1, last))


def _season(parts: _Parts, view: _View) -> Period:
    first, last = table("seasons")[parts["season"]]
    return view.place(parts, lambda year: periods.months(year, first, last))


def _count(words: str) -> int:
    for word in words.split():
        known = table("rough_counts").get(word) or table("small_numbers").get(word)
        if known or word.isdigit():
            return known or int(word)
    return 1


def _moved(start: date, unit: str, count: int) -> date:
    days, months = table("units")[unit]
    return periods.add_months(start, months * count) + timedelta(days=days * count)


def _span(parts: _Parts, view: _View) -> Period:
    count = _count(parts.get("count") or parts.get("bare") or "")
    return Period(view.today, _moved(view.today, parts.get("unit") or parts["from_now"], count))


def _ago(parts: _Parts, view: _View) -> Period:
    count, unit = _count(parts["count"]), parts["unit"]
    fewest = 1 if any(word in parts["count"] for word in table("rough_counts")) else count - 1
    if "over" in parts:
        return Period(_moved(view.today, unit, -2 * count), _moved(view.today, unit, -count))
    return Period(_moved(view.today, unit, -count - 1), _moved(view.today, unit, -fewest))


def _unit(parts: _Parts, view: _View) -> Period:
    inside = _moved(view.today, parts["unit"], table("shifts").get(parts.get("shift", ""), 0))
    days, months = table("units")[parts["unit"]]
    if not months:
        return periods.week_of(inside) if days == 7 else periods.day(inside)
    if months > 12:
        # Readers differ on whether a decade ends in its ninth year or its tenth: take the later.
        return periods.months(inside.year // 10 * 10, 1, months + 12)
    first = (inside.month - 1) // months * months + 1
    return periods.months(inside.year, first, first + months - 1)


def _year(parts: _Parts, view: _View) -> Period:
    return periods.months(int(parts["year"]) if "year" in parts else view.today.year, 1, 12)


def _year_end(parts: _Parts, view: _View) -> Period:
    return _narrow(_year(parts, view), "end")


def _near(parts: _Parts, view: _View) -> Period:
    return periods.day(view.today + timedelta(days=table("near_days")[parts["near"]]))


# In order of precedence: where two overlap, the earlier one is kept.
_READERS: dict[str, Callable[[_Parts, _View], Period]] = {
    "date_iso": _iso,
    "date_day_first": _day,
    "date_month_first": _day,
    "date_month": _month,
    "date_part": _part,
    "date_season": _season,
    "date_span": _span,
    "date_more": _span,
    "date_ago": _ago,
    "date_year_end": _year_end,
    "date_unit": _unit,
    "date_year": _year,
    "date_near": _near,
}


@lru_cache(maxsize=4096)
def find_dates(text: str, anchor: date | None, *, ahead: bool) -> tuple[DateMention, ...]:
    """The dates in a text that was written on `anchor`, about the future if `ahead`."""
    if not pattern("date_hint").search(text):
        return ()
    mentions: list[DateMention] = []
    for name in _READERS:
        for found in pattern(name).finditer(text):
            if any(found.start() < other.end and other.start < found.end() for other in mentions):
                continue
            if mention := _read(name, found, _View(anchor, ahead)):
                mentions.append(mention)
    return tuple(sorted(mentions, key=lambda mention: mention.start))


def _read(name: str, found: re.Match[str], view: _View) -> DateMention | None:
    text, start, end = found.string, found.start(), found.end()
    parts = {key: value.lower() for key, value in found.groupdict().items() if value}
    narrowing = pattern("narrowing").search(text, max(start - 30, 0), start)
    start = narrowing.start() if narrowing else start
    link = pattern("date_link").search(text, max(start - 40, 0), start)
    if not _is_a_date(name, found, parts, view, narrowed=bool(narrowing), linked=bool(link)):
        return None
    try:
        period: Period | None = _READERS[name](parts, view)
    except (ValueError, OverflowError, StopIteration):
        period = None
    if period and narrowing:
        period = _narrow(period, narrowing.lastgroup or "")
    tail = pattern("date_tail").match(text, end)
    tie = (link.lastgroup or "") if link else ""
    is_a_point = name == "date_year_end" or (narrowing and narrowing.lastgroup in ("end", "mid"))
    is_a_point = is_a_point or bool(pattern("date_closing").match(text, end))
    return DateMention(
        link.start() if link else start,
        tail.end() if tail else end,
        period,
        # "Before the end of June" leaves all of June, where "before June" leaves none of it.
        "by" if tie == "before" and is_a_point else tie,
        relative="year" not in parts,
    )


def _is_a_date(
    name: str, found: re.Match[str], parts: _Parts, view: _View, *, narrowed: bool, linked: bool
) -> bool:
    """Tell dates from look-alikes: a product called 2018, a person called May, a price fall."""
    placed = any(key in parts for key in ("year", "shift", "turn"))
    if name == "date_year":
        alone = pattern("year_alone").match(found.string, found.start())
        names_a_thing = pattern("year_as_name").match(found.string, max(found.start() - 3, 0))
        return narrowed or bool(alone) or (linked and not names_a_thing)
    if name == "date_month":
        return placed or narrowed or linked
    if name == "date_part":
        return placed or found.group().endswith("year") or (linked and "third" not in found.group())
    if name == "date_season":
        return placed or (view.ahead and (linked or narrowed))
    if name == "date_unit":
        return placed or narrowed
    if name == "date_span":
        if found.group().endswith("s") and not {"count", "bare"} & set(parts):
            return False  # "in the coming weeks" names no end
        return view.ahead and not ("bare" in parts and pattern("lasting").match(found.group()))
    return view.ahead or name != "date_more"


def _narrow(period: Period, how: str) -> Period:
    if how == "week":
        return Period(period.first, periods.week_of(period.first).last)
    seasons = {
        "early": periods.EARLY_IN_YEAR,
        "mid": periods.MID_YEAR,
        "late": periods.LATE_IN_YEAR,
    }
    seasons["end"] = periods.LATE_IN_YEAR
    if how in seasons and period.days in (365, 366):
        return periods.months(period.first.year, *seasons[how])
    return period


def without_dates(text: str) -> str:
    """The text with its dates cut out, for asking what happened apart from when."""
    for mention in reversed(find_dates(text, None, ahead=True)):
        text = f"{text[: mention.start]} {text[mention.end :]}"
    text = re.sub(r"\(\W*\)", " ", text)
    return re.sub(r"\s+([,.;:!])", r"\1", " ".join(text.split())).strip(" ,:;-–—|")


def spell(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def spell_period(period: Period) -> str:
    """A period as it would follow a verb: "on 3 May 2020", "in May 2020", "in 2020"."""
    first, last = period.first, period.last
    if first == last:
        return f"on {spell(first)}"
    if period == periods.months(first.year, first.month, first.month):
        return "in " + spell(first).split(" ", 1)[1]
    if period == periods.months(first.year, 1, 12):
        return f"in {first.year}"
    return f"between {spell(first)} and {spell(last)}"

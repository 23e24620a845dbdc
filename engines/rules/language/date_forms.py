"""Which days each way of writing a date means. The patterns are in english/dates.toml."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from engines.rules.language.calendars import (
    Calendar,
    View,
    YearName,
    calendar_in,
    full_year,
    month_number,
    nearest_month_end,
    year_name,
)
from engines.rules.language.lexicon import table
from method import periods
from method.periods import Period

# A day or month with no year may lie so many days on the wrong side of the page's date.
_SLACK = 20
_QUARTER = timedelta(days=92)
_WEEKS_A_MONTH = 52 / 12
_STRETCHES_OF_A_YEAR = {
    "early": periods.EARLY_IN_YEAR,
    "mid": periods.MID_YEAR,
    "late": periods.LATE_IN_YEAR,
    "end": periods.LATE_IN_YEAR,
}

Parts = Mapping[str, str]  # a pattern's groups in lower case, with the whole match as "words"


def narrowed(period: Period, how: str) -> Period:
    """The part of a period that is meant by "early", "the end of" and the like."""
    if how == "week":
        return Period(period.first, periods.week_of(period.first).last)
    if how in _STRETCHES_OF_A_YEAR and period.days in (365, 366):
        first, last = (period.first.month - 1 + month for month in _STRETCHES_OF_A_YEAR[how])
        return periods.months(period.first.year, first, last)
    return period


def _name(parts: Parts) -> YearName:
    name = year_name(parts.get("year") or parts.get("year_before", ""))
    return replace(name, calendar=name.calendar or calendar_in(parts["words"]))


def _yearly(parts: Parts, view: View, within: Callable[[int], Period]) -> Period:
    """A day, month or season, in the year that is named or else in the nearest that fits."""
    name = _name(parts)
    if name.number is None and name.shift is None:
        turn = table("shifts").get(parts.get("turn", ""), 0)
        return view.nearest(within, slack=_SLACK, turn=turn)
    year = view.months(name, 1, 12, Calendar.CIVIL)
    if year.first.year == year.last.year:
        return within(year.first.year)
    later = within(year.last.year)
    is_inside = later.first <= year.last and parts.get("season") != "winter"
    return later if is_inside else within(year.first.year)


def _numeric(parts: Parts, view: View) -> Period:
    """Where day and month can be swapped it is the later, unless a past day would be to come."""
    year, days = full_year(parts["year"]), []
    for month, day in (("one", "other"), ("other", "one")):
        with suppress(ValueError):
            days.append(date(year, int(parts[month]), int(parts[day])))
    past = [day for day in days if view.anchor and not view.ahead and day <= view.anchor]
    return periods.day(max(past or days))


def _day(parts: Parts, view: View) -> Period:
    month, day = month_number(parts["month"]), int(parts["day"])
    return _yearly(parts, view, lambda year: periods.day(date(year, month, day)))


def _month(parts: Parts, view: View) -> Period:
    """A month, or the quarter or half that ends with it."""
    month, length = month_number(parts["month"]), table("parts").get(parts.get("part", ""), 1)
    if length > 1 and not (parts.keys() & {"year", "turn"}):
        return view.nearest(lambda year: periods.months(year, month - length + 1, month))
    return _yearly(parts, view, lambda year: periods.months(year, month - length + 1, month))


def _ending(parts: Parts, view: View) -> Period:
    """So many months that end on a day or with a month: "the year to June"."""
    day = parts.get("day") or parts.get("day_after")
    end = (_day({**parts, "day": day}, view) if day else _month(parts, view)).last
    if "weeks" in parts:
        length = round(_count(parts["weeks"]) / _WEEKS_A_MONTH)
    elif "months" in parts:
        length = _count(parts["months"])
    else:
        length = table("lengths")[parts["length"]]
    if length < 1:
        raise ValueError("no length")
    month_end = nearest_month_end(end)
    if abs(month_end - end) > timedelta(weeks=1):
        return Period(periods.add_months(end, -length) + timedelta(days=1), end)
    return periods.months(month_end.year, month_end.month - length + 1, month_end.month)


def _part(parts: Parts, view: View) -> Period:
    """A quarter or a half. It follows the financial year, unless its words suggest the other."""
    if code := parts.get("code"):
        length, rank = (3 if "q" in code else 6), int(code.strip("fcqh"))
    elif "months" in parts:
        length, rank = _count(parts["months"]), table("ranks")[parts["rank"]]
    else:
        length, rank = table("parts")[parts["part"]], table("ranks")[parts["rank"]]
    last = 12 if rank < 0 else rank * length
    first, name = last - length + 1, _name(parts)
    if not 1 <= first <= last <= 12:
        raise ValueError("no such part of a year")
    own = view.months(name, first, last, Calendar.FINANCIAL)
    if not view.ahead or not (parts.keys() & {"year", "year_before"}):
        return own
    # Guidance is for the quarter at hand. Further off, "Q3 2024" may be the civil one.
    is_at_hand = view.anchor and own.first - _QUARTER <= view.anchor <= own.last
    return own if length == 3 and is_at_hand else view.later_months(name, first, last)


def _season(parts: Parts, view: View) -> Period:
    first, last = table("seasons")[parts["season"]]
    return _yearly(parts, view, lambda year: periods.months(year, first, last))


def _count(words: str) -> int:
    for word in words.split():
        known = table("rough_counts").get(word) or table("small_numbers").get(word)
        if known or word.isdigit():
            return known or int(word)
    return 1


def _moved(start: date, unit: str, count: int) -> date:
    days, months = table("units")[unit]
    return periods.add_months(start, months * count) + timedelta(days=days * count)


def _span(parts: Parts, view: View) -> Period:
    count = _count(parts.get("count") or parts.get("bare") or "")
    return Period(view.today, _moved(view.today, parts.get("unit") or parts["from_now"], count))


def _ago(parts: Parts, view: View) -> Period:
    count, unit = _count(parts["count"]), parts["unit"]
    fewest = 1 if any(word in parts["count"] for word in table("rough_counts")) else count - 1
    if "over" in parts:
        return Period(_moved(view.today, unit, -2 * count), _moved(view.today, unit, -count))
    return Period(_moved(view.today, unit, -count - 1), _moved(view.today, unit, -fewest))


def _unit(parts: Parts, view: View) -> Period:
    shift, calendar = table("shifts").get(parts.get("shift", "")), calendar_in(parts["words"])
    if parts["unit"] == "year":
        return view.later_months(YearName(shift=shift or 0, calendar=calendar), 1, 12)
    if parts["unit"] == "quarter":
        if shift is None and not view.ahead:
            return view.last_quarter_ended()
        return view.quarter(shift or 0, calendar or Calendar.FINANCIAL)
    inside = _moved(view.today, parts["unit"], shift or 0)
    days, months = table("units")[parts["unit"]]
    if not months:
        return periods.week_of(inside) if days == 7 else periods.day(inside)
    if months > 12:
        # Readers differ on whether a decade ends in its ninth year or its tenth: take the later.
        return periods.months(inside.year // 10 * 10, 1, months + 12)
    return periods.months(inside.year, inside.month, inside.month)


def _whole_year(parts: Parts, view: View) -> Period:
    """The full year. Looking back from early in one, it is the year that is being reported."""
    name = _name(parts)
    if name.number is None and name.shift is None and not view.ahead:
        view = replace(view, anchor=periods.add_months(view.today, -6))
    return view.months(name, 1, 12, Calendar.FINANCIAL)


def _over_the_year(parts: Parts, view: View) -> Period:
    """Looking back, a change "over the year" runs to the latest quarter that has figures."""
    if view.ahead:
        return view.later_months(YearName(shift=0), 1, 12)
    end = view.last_quarter_ended().last
    return periods.months(end.year, end.month - 11, end.month)


def _year(parts: Parts, view: View) -> Period:
    # "Our 2019 guidance" is for the financial year, and "in 2019" is the civil one.
    calendar = Calendar.FINANCIAL if "is_bare" in parts else Calendar.CIVIL
    return view.months(_name(parts), 1, 12, calendar)


def _year_end(parts: Parts, view: View) -> Period:
    name = _name(parts)
    if name.number is None and name.shift is None and not view.ahead:
        return narrowed(_whole_year(parts, view), "end")
    return narrowed(view.later_months(name, 1, 12), "end")


def _mid_year(parts: Parts, view: View) -> Period:
    return view.later_months(_name(parts), *periods.MID_YEAR)


def _near(parts: Parts, view: View) -> Period:
    return periods.day(view.today + timedelta(days=table("near_days")[parts["near"]]))


# In order of precedence: where two overlap, the earlier one is kept.
FORMS: dict[str, Callable[[Parts, View], Period]] = {
    "date_ending": _ending,
    "date_iso": _day,
    "date_numeric": _numeric,
    "date_dashed": _day,
    "date_month_part": _month,
    "date_day_first": _day,
    "date_month_first": _day,
    "date_meeting": _month,
    "date_month_dashed": _month,
    "date_month": _month,
    "date_code_last": _part,
    "date_code": _part,
    "date_part": _part,
    "date_month_numeric": _month,
    "date_season": _season,
    "date_at_least": _span,
    "date_span": _span,
    "date_more": _span,
    "date_ago": _ago,
    "date_year_end": _year_end,
    "date_mid_year": _mid_year,
    "date_marked_year": _year,
    "date_whole_year": _whole_year,
    "date_over_the_year": _over_the_year,
    "date_unit": _unit,
    "date_year": _year,
    "date_near": _near,
}

"""Finding the dates in a sentence, with the words that tie them in."""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from engines.rules.language.calendars import View
from engines.rules.language.date_forms import FORMS, Parts, narrowed
from engines.rules.language.lexicon import pattern
from method.periods import Period

_SPACES = str.maketrans("\u00a0\u202f\u2009\u2011", "   -")
_REACH = 40  # characters before a date in which its linking words lie
_POINTS = ("end", "early", "mid", "late")
_PLACING = frozenset({"year", "year_before", "shift", "turn"})  # groups that say which year
_YEARLY = frozenset({"month", "code", "rank", "season"})  # and those for what each year has


@dataclass(frozen=True)
class DateMention:
    """A date in a text, with the words that tie it in ("by the end of").

    `period` is None for a date that can't be placed, such as "next year" on an undated page.
    `link` is one of by, before, open, since, until, to, start, or "" for in, on and the like.
    `is_point` marks a moment in a period ("the end of", "early", "mid", "late"), not all of it.
    `is_bare` marks one that nothing ties in, which may be a name: "2018 revenue", "Waybill 2018".
    """

    start: int
    end: int
    period: Period | None
    link: str
    relative: bool
    is_point: bool = False
    is_bare: bool = False


@dataclass(frozen=True)
class _Wording:
    """A match for one of the forms, and the words that stand before it."""

    form: str
    found: re.Match[str]
    narrowing: re.Match[str] | None
    link: re.Match[str] | None

    @property
    def parts(self) -> Parts:
        groups = {**self.found.groupdict(), "words": self.found[0]}
        return {key: value.lower() for key, value in groups.items() if value}

    @property
    def start(self) -> int:
        return (self.link or self.narrowing or self.found).start()

    @property
    def how(self) -> str:
        return (self.narrowing.lastgroup or "") if self.narrowing else ""

    def precedes(self, name: str) -> bool:
        return bool(pattern(name).match(self.found.string, self.found.end()))

    def follows(self, name: str) -> bool:
        return bool(_before(name, self.found.string, self.found.start()))


@lru_cache(maxsize=4096)
def find_dates(
    text: str, anchor: date | None, *, ahead: bool, year_end: int | None = None
) -> tuple[DateMention, ...]:
    """The dates in a text that was written on `anchor`, about the future if `ahead`.

    `year_end` is the speaker's, as `financial_years.year_end_of` gives it.
    """
    text, view = text.translate(_SPACES), View(anchor, ahead, year_end)
    if not pattern("date_hint").search(text):
        return ()
    taken, wordings = bytearray(len(text)), []
    for form in FORMS:
        for found in pattern(form).finditer(text):
            if any(taken[found.start() : found.end()]):
                continue
            narrowing = _before("narrowing", text, found.start())
            link = _before("date_link", text, (narrowing or found).start())
            wording = _Wording(form, found, narrowing, link)
            if _is_a_date(wording, view):
                taken[wording.start : found.end()] = b"x" * (found.end() - wording.start)
                wordings.append(wording)
    return _mentions(sorted(wordings, key=lambda wording: wording.start), view)


def firm_dates(text: str, anchor: date | None, *, ahead: bool) -> tuple[DateMention, ...]:
    """As `find_dates`, without the bare years that may be names."""
    return tuple(each for each in find_dates(text, anchor, ahead=ahead) if not each.is_bare)


def _before(name: str, text: str, position: int) -> re.Match[str] | None:
    return pattern(name).search(text, max(position - _REACH, 0), position)


def _is_a_date(wording: _Wording, view: View) -> bool:
    """Tell dates from look-alikes: so many tonnes, a person called May, a fall in prices."""
    parts = wording.parts
    is_placed = bool(parts.keys() & _PLACING)
    is_tied = bool(wording.narrowing or wording.link)
    match wording.form:
        case "date_year":
            return bool(wording.narrowing) or not _is_an_amount(wording)
        case "date_month":
            is_paired = wording.follows("after_a_month") or wording.precedes("before_a_month")
            return is_placed or is_tied or is_paired
        case "date_month_numeric":
            return is_tied
        case "date_part":
            needs_a_year = parts.get("part") in (None, "third") or parts["rank"] == "last"
            return is_placed or not (needs_a_year or wording.precedes("of_something"))
        case "date_season":
            is_plain = "season" in parts["words"]
            is_a_verb = parts["words"] == parts["season"] and wording.follows("infinitive")
            return is_placed or is_plain or (view.ahead and is_tied and not is_a_verb)
        case "date_unit":
            is_reported = parts["unit"] == "quarter" and wording.follows("within")
            return is_placed or bool(wording.narrowing) or is_reported
        case "date_span":
            if parts["words"].endswith("s") and not parts.keys() & {"count", "bare"}:
                return False  # "in the coming weeks" names no end
            return view.ahead and not ("bare" in parts and pattern("lasting").match(parts["words"]))
        case "date_more" | "date_at_least":
            return view.ahead
    return not wording.precedes("far_year")  # without that, it would be read as this year's


def _is_an_amount(year: _Wording) -> bool:
    if year.follows("before_an_amount") or year.precedes("measure"):
        return True
    return year.precedes("counted_things") and not year.follows("before_only_a_year")


def _is_bare(wording: _Wording) -> bool:
    if wording.narrowing:
        return False
    if wording.form == "date_code":  # H2 is also a gas, and a heading
        return not (wording.link or "year" in wording.parts or "q" in wording.parts["code"])
    if wording.form != "date_year":
        return False
    text, start = wording.found.string, wording.found.start()
    if pattern("year_alone").match(text, start):
        return False
    return not wording.link or bool(pattern("year_as_name").match(text, max(start - 3, 0)))


def _mentions(wordings: list[_Wording], view: View) -> tuple[DateMention, ...]:
    """One for each wording, but only one for "between X and Y" or "X or Y"."""
    mentions: list[DateMention] = []
    for earlier, wording in zip([None, *wordings], wordings, strict=False):
        gap = wording.found.string[mentions[-1].end : wording.start].lower() if mentions else ""
        if earlier and _is_a_range(earlier, gap, wording):
            mentions[-1] = _range(mentions[-1], earlier, wording, view)
        else:
            is_listed = gap in (" and ", ", and ") and not mentions[-1].is_bare
            is_bare = _is_bare(wording) and not is_listed
            mentions.append(_mention(wording, _seen_from(mentions, wording, view), is_bare=is_bare))
    return tuple(mentions)


def _seen_from(earlier: list[DateMention], wording: _Wording, view: View) -> View:
    """After a date to come, "the second half of the year" is in that date's year."""
    last = earlier[-1].period if earlier and not earlier[-1].is_bare else None
    if last and view.ahead and pattern("that_year").fullmatch(wording.parts.get("year", "")):
        return replace(view, anchor=max(last.first, view.anchor or last.first))
    return view


def _is_a_range(first: _Wording, gap: str, second: _Wording) -> bool:
    if second.link and second.link.lastgroup not in (None, first.link and first.link.lastgroup):
        return False
    if gap == " and ":
        return bool(first.link and first.link[0].lower().endswith("between "))
    return bool(pattern("alternative").fullmatch(gap))


def _range(first: DateMention, wording: _Wording, later: _Wording, view: View) -> DateMention:
    second = _mention(later, view)
    start, end = first.period, second.period
    if wording.parts.keys() & _YEARLY and not wording.parts.keys() & _PLACING:
        if end and (later.parts.keys() & _PLACING or not view.ahead):
            # "March or April 2031" starts in the March before that April, whenever it was written.
            start = _mention(wording, replace(view, anchor=end.last, ahead=False)).period
        elif start:
            end = _mention(later, replace(view, anchor=start.first)).period
    whole = (
        Period(min(start.first, end.first), max(start.last, end.last)) if start and end else None
    )
    return replace(
        first,
        end=second.end,
        period=whole,
        relative=first.relative and second.relative,
        is_point=second.is_point,
    )


def _mention(wording: _Wording, view: View, *, is_bare: bool = False) -> DateMention:
    parts = {**wording.parts, "is_bare": "yes"} if is_bare else wording.parts
    try:
        period: Period | None = narrowed(FORMS[wording.form](parts, view), wording.how)
    except (ValueError, OverflowError, StopIteration):
        period = None
    link = (wording.link.lastgroup or "") if wording.link else ""
    is_point = wording.how in _POINTS or wording.form in ("date_year_end", "date_mid_year")
    # "Before the end of June" leaves all of June, where "before June" leaves none of it.
    runs_to_its_end = is_point and wording.how not in ("early", "late")
    if link == "before" and (runs_to_its_end or wording.precedes("date_closing")):
        link = "by"
    tail = pattern("date_tail").match(wording.found.string, wording.found.end())
    return DateMention(
        wording.start,
        (tail or wording.found).end(),
        period,
        "until" if wording.form == "date_at_least" else link,
        relative=not re.search(r"\d", parts.get("year") or parts.get("year_before", "")),
        is_point=is_point,
        is_bare=is_bare,
    )


def without_dates(text: str) -> str:
    """The text with its dates cut out, for asking what happened apart from when."""
    for mention in reversed(firm_dates(text, None, ahead=True)):
        text = f"{text[: mention.start]} {text[mention.end :]}"
    text = re.sub(r"\(\W*\)", " ", text)
    return re.sub(r"\s+([,.;:!])", r"\1", " ".join(text.split())).strip(" ,:;-–—|")

"""Which of a reasoning's names and numbers are not in what its judge was shown."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from engines.interface import Passage, Question
from engines.rules.language.dates import DateMention, firm_dates
from engines.rules.language.foreign import cut_out, dates_in, values_in
from engines.rules.language.lexicon import LANGUAGE, is_english, is_readable, pattern, table
from engines.rules.language.names import proper_names
from engines.rules.language.numbers import find_values
from engines.rules.language.terms import unaccented
from method import grading, periods
from method.criteria import criteria
from method.periods import Period
from method.signals import Grounding
from method.terms import Terms

_WORD = re.compile(r"[^\W_]+")
_DIGITS = re.compile(r"\d{1,3}(?:[, \u00a0\u202f]\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?")
# A sentence's first word has a capital anyway, so it is a name only if the next has one too.
_OPENER = re.compile(r"(^|[.!?:][”\")]? |[“‘\"(])\s*[A-Z][a-z]+\b(?! [A-Z])")
_IN_PERCENT = re.compile(r"%|per ?cent")
_COUNTS_SOURCES = 10  # up to this, a number in words is mere prose: "two sources", "the one that"
_TOLERANCES = (*grading.EXACT_TOLERANCE, *grading.ABOUT_TOLERANCE)


class Shown:
    """The claim, its test and the evidence, with what can be worked out from them."""

    def __init__(self, question: Question, terms: Terms, evidence: Sequence[Passage]) -> None:
        own = [question.quote, question.restatement, question.title]
        own += [*criteria(terms).values(), *terms.names, *terms.parts]
        texts = [(text, question.language, question.said_on) for text in own]
        texts += [(t, p.language, p.dated) for p in evidence for t in (p.title, p.context, p.quote)]
        self._origins = unaccented(" ".join(passage.origin for passage in evidence))
        every = unaccented(" ".join([*question.subject.names, *(text for text, _, _ in texts)]))
        self._words = {word.removesuffix("s") for word in _WORD.findall(every)}
        days = [question.said_on, terms.due, question.as_of]
        days += [terms.due and grading.last_day_of_grace(terms.due)]
        days += [day for passage in evidence for day in (passage.dated, passage.published)]
        self._periods = {periods.day(day) for day in days if day}
        self._periods |= {period for text in texts for period in _periods_in(*text)}
        self._days = {day for period in self._periods for day in (period.first, period.last)}
        self._values = {value for text, language, _ in texts for value in _values(text, language)}
        self._values |= {Decimal(re.sub(r"[^\d.]", "", n)) for n in _DIGITS.findall(every)}
        self._values |= {Decimal(str(abs(p.score))) for p in evidence if p.score is not None}
        self._values |= {Decimal(day.year) for day in self._days}
        self._pairs = [
            (claimed, recorded)
            for claimed in _values(question.quote, question.language)
            for passage in evidence
            for recorded in _values(passage.quote, passage.language)
        ]
        starts = [day for day in (terms.due, question.said_on) if day]
        self._gaps = {abs((day - start).days) for start in starts for day in self._days}
        self._gaps.add(grading.GRACE_DAYS)

    def grounding(self, reasoning: str, unsupported: float) -> Grounding:
        text = pattern("pointing_at_evidence").sub("the source", reasoning)
        names = dict.fromkeys(proper_names(_OPENER.sub(r"\1the", text)))
        numbers = dict(self._numbers(text))
        return Grounding(
            _missing([self._has_name(name) for name in names]),
            _missing(list(numbers.values())),
            round(unsupported, 4),
        )

    def _has_name(self, name: str) -> bool:
        return all(
            word.removesuffix("s") in self._words or word in self._origins
            for word in _WORD.findall(unaccented(name))
        )

    def _numbers(self, text: str) -> Iterator[tuple[object, bool]]:
        """Each with whether it is accounted for. A date is one number."""
        dates = [
            found
            for found in firm_dates(text, None, ahead=False)
            if not pattern("length_of_time").search(text, found.start, found.end)
        ]
        for found in dates:
            if re.search(r"\d", words := text[found.start : found.end]):
                yield found.period or words, self._has_date(found, words)
        text = cut_out(text, [(found.start, found.end) for found in dates])
        for length in pattern("length_of_time").finditer(text):
            count, days = Decimal(length["count"].replace(",", "")), table("days_in")
            is_gap = any(
                abs(gap / days[length["unit"].lower()] - float(count)) < 1 for gap in self._gaps
            )
            yield length.group(), is_gap or count in self._values
        for value, words in find_values(pattern("length_of_time").sub("a time", text)).items():
            if value > _COUNTS_SOURCES or re.search(r"\d", words):
                yield value, self._has_value(value, in_percent=bool(_IN_PERCENT.search(words)))

    def _has_date(self, found: DateMention, words: str) -> bool:
        """It may be rougher than the record's, or lack the year."""
        meant = [found.period] if found.period else []
        meant = meant or [p for day in self._days for p in _periods_in(words, None, day)]
        return any(
            {period.first, period.last} <= self._days or any(map(period.holds, self._periods))
            for period in meant
        )

    def _has_value(self, value: Decimal, *, in_percent: bool) -> bool:
        known = self._values | {abs(one - other) for one, other in self._pairs}
        if in_percent:
            shares = [a / b for pair in self._pairs for a, b in (pair, pair[::-1]) if b]
            worked = [100 * x for share in shares for x in (share, abs(1 - share))]
            if any(abs(value - each) < 1 for each in worked):
                return True
            known |= {100 * Decimal(str(tolerance)) for tolerance in _TOLERANCES}
        _, digits, exponent = value.normalize().as_tuple()
        may_be_rounded = len(digits) >= grading.FEWEST_DIGITS
        slack = Decimal("0.5").scaleb(int(exponent)) if may_be_rounded else 0
        return any(abs(value - each) <= slack for each in known)


def _periods_in(text: str, language: str | None, anchor: date | None) -> Iterator[Period]:
    for code in {LANGUAGE, language if language and is_readable(language) else LANGUAGE}:
        for ahead in (True, False):
            yield from (m.period for m in dates_in(text, code, anchor, ahead=ahead) if m.period)


def _values(text: str, language: str | None) -> list[Decimal]:
    is_foreign = not is_english(language) and is_readable(language)
    return [*find_values(text), *(values_in(text, str(language)) if is_foreign else ())]


def _missing(found: Sequence[bool]) -> float:
    return round(found.count(False) / len(found), 4) if found else 0.0

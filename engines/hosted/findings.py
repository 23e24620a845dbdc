"""A judge's finding says what happened, when and how much. Here it is graded by the method."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Literal

from engines.hosted.replies import WORDING, Fault, Shape, is_in, is_open
from engines.hosted.times import period_of
from engines.interface import Passage, Question
from engines.rules.language.dates import spell, spell_period
from engines.rules.language.foreign import values_in
from engines.rules.language.lexicon import is_english, is_readable
from method import grading
from method.answers import Side, Verdict
from method.grading import Bound, Grade
from method.periods import Period, day

_UNSETTLED = Grade(Verdict.UNRESOLVABLE)
_PLAIN = {
    "confirmed": Verdict.TRUE,
    "nearly": Verdict.MOSTLY_TRUE,
    "lesser": Verdict.MOSTLY_FALSE,
    "contradicted": Verdict.FALSE,
    "cancelled": Verdict.FALSE,
}
_AMOUNT = re.compile(rf"(-?\d{{1,18}}(?:\.\d{{1,12}})?) ?({'|'.join(WORDING['scales'])})?")
_LONGEST_FIGURE = 80


class Figures(Shape):
    claimed_words: str
    claimed: str
    bound: Literal["exact", "about", "at_least", "at_most"]
    recorded_words: str
    recorded: str


class Finding(Shape):
    outcome: Literal[
        "happened",
        "existed",
        "still_undone",
        "put_off",
        "cancelled",
        "measured",
        "lesser",
        "confirmed",
        "nearly",
        "contradicted",
        "unknown",
    ]
    evidence: list[int]
    when: str
    figures: Figures | None


@dataclass(frozen=True)
class Graded:
    grade: Grade
    reason: str


def grade_finding(finding: Finding, question: Question, evidence: Sequence[Passage]) -> Graded:
    if not all(1 <= number <= len(evidence) for number in finding.evidence):
        raise Fault(f"The evidence is numbered from 1 to {len(evidence)}. Cite nothing else.")
    if finding.outcome == "unknown":
        return Graded(_UNSETTLED, WORDING["grading"]["unknown"])
    if not finding.evidence:
        raise Fault("A finding other than `unknown` must cite evidence.")
    return _Reading(finding, question, [evidence[n - 1] for n in finding.evidence]).graded()


@dataclass(frozen=True)
class _Reading:
    finding: Finding
    question: Question
    cited: Sequence[Passage]

    def graded(self) -> Graded:
        outcome, due = self.finding.outcome, self.question.due
        if outcome in _PLAIN:
            return self._plain(outcome, due)
        if outcome == "measured":
            return self._measured(due)
        if due is None:
            raise Fault("This claim has no due date, so use one of the outcomes for a fact.")
        when = self._when()
        if when is None:
            return self._because("undated")
        if when.last < (self.question.said_on or date.min):
            return self._because("too_early")
        timed = self._timed(outcome, due, when)
        if not self.finding.figures or outcome == "put_off":
            return timed
        size = self._compared(has_time_left=outcome == "happened" and when.last < due)
        return Graded(
            _with_size(outcome, timed.grade, size.grade), f"{timed.reason}; {size.reason}"
        )

    def _plain(self, outcome: str, due: date | None) -> Graded:
        verdict = _PLAIN[outcome]
        if due is None:
            return self._because(outcome, Grade(verdict))
        latest = max((passage.dated for passage in self.cited if passage.dated), default=None)
        if latest and latest < (self.question.said_on or date.min):
            return self._because("too_early")
        if verdict.side is Side.HELD:
            # That a state lasted until a day can't be known before that day.
            if latest is None or latest < due:
                return self._because("too_soon" if latest else "undated")
            return self._because(outcome, Grade(verdict))
        if outcome == "lesser" and self.question.as_of <= grading.last_day_of_grace(due):
            return self._because("too_soon")
        if outcome == "contradicted" and self.finding.when.strip():
            # A state that ended after its day had lasted as long as was said.
            if (when := self._when()) is None:
                return self._because("undated")
            if when.last > due:
                return self._because("afterwards")
        return self._because(outcome, Grade(verdict, on_time=False))

    def _timed(self, outcome: str, due: date, when: Period) -> Graded:
        if outcome == "happened":
            grade = grading.grade_delivery(due=due, delivered=when)
            return self._because(outcome, grade, when=spell_period(when))
        if outcome == "existed":
            grade = grading.grade_existence(due=due, seen=when.last)
            return self._because(outcome, grade, day=spell(when.last))
        grade = grading.grade_absence(due=due, until=when.first)
        return self._because(outcome, grade, day=spell(when.first))

    def _measured(self, due: date | None) -> Graded:
        compared = self._compared()
        if due is None:
            is_failed = compared.grade.verdict.side is Side.FAILED
            return self._because("later_period") if is_failed and self._is_later() else compared
        if (when := self._when()) is None:
            return self._because("undated")
        figures, verdict = self.finding.figures, compared.grade.verdict
        is_reached = figures and figures.bound == "at_least" and verdict is Verdict.TRUE
        if when.last < (self.question.said_on or date.min):
            return self._because("too_early")
        if when.last > grading.last_day_of_grace(due) or (when.last < due and not is_reached):
            return self._because("other_period")
        on_time = True if verdict is Verdict.TRUE and when.last <= due else None
        return Graded(Grade(verdict, on_time), compared.reason)

    def _is_later(self) -> bool:
        """Whether the figure is for a time after a fact was stated, by when it may have changed."""
        with suppress(Fault):  # a fact's own time may be in any form, such as "1890"
            when = period_of(self.finding.when, self.cited[0].dated, ahead=False)
            return when is not None and when.first > (self.question.said_on or date.max)
        return False

    def _when(self) -> Period | None:
        """The time that the finding is about. Only a new date may lie after its passage's own."""
        outcome, words, dated = self.finding.outcome, self.finding.when, self.cited[0].dated
        if not words.strip():
            if outcome in ("happened", "put_off"):
                raise Fault(f"`{outcome}` needs `when`. Failing that: `existed` or `still_undone`.")
            return day(dated) if dated else None
        if outcome == "happened" and is_open(words, "earlier"):
            raise Fault("`when` gives only the latest that it could have been. That is `existed`.")
        when = period_of(words, dated, ahead=outcome == "put_off")
        if when is None:
            return None
        self._check_years(words)
        if outcome == "put_off":
            return when
        written = dated or self.question.as_of
        if when.first > written:
            raise Fault("`when` is after the date of the first passage cited, so that is a plan.")
        return Period(when.first, min(when.last, written))

    def _check_years(self, words: str) -> None:
        dated = [passage.dated for passage in self.cited if passage.dated]
        near = {str(when.year + step) for when in dated for step in (-1, 0, 1)}
        for year in re.findall(r"\b\d{4}\b", words):
            if year not in near and year not in self._record():
                raise Fault("`when` has a year that the cited passages do not give.")

    def _compared(self, *, has_time_left: bool = False) -> Graded:
        figures, question = self.finding.figures, self.question
        if figures is None:
            raise Fault("`measured` needs `figures`.")
        claim = f"{question.quote}\n{question.restatement}"
        record, bound = self._record(), Bound(figures.bound)
        claimed = _amount("claimed", figures.claimed, figures.claimed_words, claim)
        _check_scale("claimed", claimed, figures.claimed_words, question.language)
        recorded = _amount("recorded", figures.recorded, figures.recorded_words, record)
        quoted = (p for p in self.cited if is_in(figures.recorded_words, p.quote))
        language = next(quoted, self.cited[0]).language
        _check_scale("recorded", recorded, figures.recorded_words, language)
        verdict = grading.grade_number(claimed=claimed, recorded=recorded, bound=bound)
        because = partial(
            self._because,
            claimed=" ".join(figures.claimed_words.split()),
            recorded=" ".join(figures.recorded_words.split()),
        )
        if verdict.side is Side.FAILED:
            towards_claim = "above" if recorded < claimed else "below"
            if is_open(figures.recorded_words, towards_claim, within=record):
                return because("open_figure")
            if has_time_left and bound is Bound.AT_LEAST:
                return because("time_left")
        return because("measured", Grade(verdict))

    def _record(self) -> str:
        return "\n".join(text for p in self.cited for text in (p.quote, p.context, p.title))

    def _because(self, reason: str, grade: Grade = _UNSETTLED, **words: str) -> Graded:
        due = spell(self.question.due) if self.question.due else ""
        cite = f"[{self.finding.evidence[0]}]"
        return Graded(grade, WORDING["grading"][reason].format(cite=cite, due=due, **words))


def _with_size(outcome: str, timed: Grade, size: Grade) -> Grade:
    """A thing with a size is as good as the worse of the two, and nearly there is not undone."""
    if outcome == "still_undone":
        return _UNSETTLED if size.verdict.side is Side.HELD else timed
    if timed.verdict.worth is None or timed.verdict.worth <= (size.verdict.worth or 0):
        return timed
    return Grade(size.verdict, timed.on_time if size.verdict.side is Side.HELD else None)


def _amount(name: str, value: str, words: str, source: str) -> Decimal:
    """A figure whose words are in its source. Its unit may have changed, but not its digits."""
    if len(words) > _LONGEST_FIGURE or not is_in(words, source):
        raise Fault(f"`{name}_words` must be a few exact words from the claim or cited passage.")
    found = _AMOUNT.fullmatch(value.strip().lower().replace(",", "").removesuffix("%"))
    if not found:
        raise Fault(f"`{name}` must be digits with no unit, such as 1148000 or 1.2 million.")
    written = re.findall(r"\d+(?:[.,]\d+|\s\d{3}\b)*", words)
    if written and _significant(found[1]) not in map(_significant, written):
        raise Fault(f"`{name}` must keep the digits of `{name}_words`.")
    return Decimal(found[1]).scaleb(WORDING["scales"].get(found[2], 0))


def _check_scale(name: str, value: Decimal, words: str, language: str | None) -> None:
    """Read the English way, "3,5" is 35, "1.200" is 1.2 and a German "Billion" a thousandth of
    itself. Only a measure, such as GW, may have been put in another unit."""
    if is_english(language) or not is_readable(language):
        return
    written = values_in(words, str(language))
    steps = (-6, -3, 0, 3, 6) if re.search(WORDING["measure"], words) else (0,)
    if written and not any(abs(value) == each.scaleb(n) for each in written for n in steps):
        raise Fault(f"`{name}` must be the whole value of `{name}_words`, written the English way.")


def _significant(number: str) -> str:
    return re.sub(r"\D", "", number).strip("0")

"""Asking for each claim's terms, and showing them to those who research and judge it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

from engines.hosted.amounts import Amount, figure_of
from engines.hosted.client import Task
from engines.hosted.prompts import PROMPTS
from engines.hosted.replies import Fault, Shape, adds_a_figure, each_of, is_in, publishable
from engines.hosted.times import check_years, period_of
from engines.interface import Question
from method.criteria import criteria
from method.periods import Period, day, spell
from method.statements import Kind
from method.terms import Figure, Stage, Terms, Timing
from method.terms import Shape as TestShape

_LONGEST = 200
_MOST_NAMES = 6
_MOST_PARTS = 4


class Written(Shape):
    claim: int
    shape: Literal["event", "figure", "state"]
    thing: str
    names: list[str]
    parts: list[str]
    stage: Literal["full", "trial"]
    period: str
    timing: Literal["over", "at", "by"]
    figure: Amount | None
    basis: str
    baseline: str


class FixedTests(Shape):
    tests: list[Written]


def terms_task(questions: Sequence[Question]) -> Task[list[Terms]]:
    data = {
        "subject": {"name": questions[0].subject.name},
        "claims": [{"n": n, **_claim(question)} for n, question in enumerate(questions, start=1)],
    }
    return Task(PROMPTS["tests"], data, FixedTests, partial(_read, questions))


def case_of(question: Question, terms: Terms) -> dict[str, object]:
    """A claim and its test, as researchers and judges are shown them."""
    return {
        "subject": {"name": question.subject.name, "also_called": question.subject.aliases},
        "claim": _claim(question) | {"due": terms.due},
        "terms": {
            "shape": terms.shape,
            "thing": terms.thing,
            "names": terms.names,
            "parts": [{"n": n, "thing": part} for n, part in enumerate(terms.parts, start=1)],
            "stage": terms.stage,
            "period": terms.period and vars(terms.period),
            "timing": terms.figure and terms.timing,
            "figure": terms.figure and _figure(terms.figure),
            "basis": terms.basis,
            "baseline": terms.baseline,
        },
        "test": {answer.value: text for answer, text in criteria(terms).items()},
        "today": question.as_of,
    }


def _claim(question: Question) -> dict[str, object]:
    # The page's title is left out: it may since have gained a word like "cancelled".
    return {
        "kind": question.kind,
        "quote": question.quote,
        "restatement": question.restatement,
        "said_on": question.said_on,
        "due": question.due,
    }


def _figure(figure: Figure) -> dict[str, object]:
    return {
        "words": figure.words,
        "low": f"{figure.low:f}",
        "high": f"{figure.high:f}",
        "unit": figure.unit,
        "ends": figure.ends,
        "about": figure.is_rough,
    }


def _read(questions: Sequence[Question], reply: FixedTests) -> list[Terms]:
    if sorted(test.claim for test in reply.tests) != list(range(1, len(questions) + 1)):
        raise Fault(f"There must be exactly one test for each claim from 1 to {len(questions)}.")
    read = each_of("tests", reply.tests, lambda t: (t.claim, _terms(t, questions[t.claim - 1])))
    return [terms for _, terms in sorted(read, key=lambda pair: pair[0])]


def _terms(test: Written, question: Question) -> Terms:
    claim = f"{question.quote}\n{question.restatement}"
    own = partial(_own_words, claim=claim)
    if not (thing := own(test.thing)):
        raise Fault("`thing` is empty.")
    if (test.shape == "figure") != (test.figure is not None):
        raise Fault("A test has a `figure` if its shape is `figure`, and otherwise has none.")
    parts = tuple(dict.fromkeys(filter(None, map(own, test.parts))))
    if len(parts) > _MOST_PARTS or (test.figure and len(parts) > 1):
        raise Fault(f"There may be {_MOST_PARTS} `parts` at most, and none for a figure.")
    names = dict.fromkeys(own(name) for name in test.names if is_in(name, claim))
    is_a_fact = question.kind is Kind.FACTUAL
    return Terms(
        question.kind,
        TestShape("event" if is_a_fact and test.shape == "state" else test.shape),
        thing,
        said_on=question.said_on,
        period=_time_of_fact(test, question, claim) if is_a_fact else _time_given(test, question),
        names=tuple(names)[:_MOST_NAMES],
        parts=parts if len(parts) > 1 else (),
        stage=Stage(test.stage),
        figure=figure_of(test.figure, claim, question.language) if test.figure else None,
        timing=Timing(test.timing) if test.figure else Timing.OVER,
        basis=own(test.basis),
        baseline=own(test.baseline),
    )


def _own_words(text: str, *, claim: str) -> str:
    kept = publishable(text, longest=_LONGEST, quote=claim).rstrip(".")
    if text.strip() and not kept:
        raise Fault("A test may say nothing about private life.")
    if adds_a_figure(kept, claim):
        raise Fault("The test has a figure that the claim does not give.")
    return kept


def _time_given(test: Written, question: Question) -> Period:
    assert question.due
    if not test.period.strip():
        if test.figure and test.timing == "over":
            raise Fault("A figure `over` a period needs that `period`.")
        return day(question.due)
    period = period_of(
        test.period, question.said_on, ahead=True, year_end=question.subject.year_end
    )
    if period is None or period.last != question.due:
        raise Fault(f"`period` must end on the day that the claim is due, {spell(question.due)}.")
    return period


def _time_of_fact(test: Written, question: Question, claim: str) -> Period | None:
    check_years("period", test.period, claim, near=question.said_on)
    with suppress(Fault):  # a fact's own time may be in any form, such as "1890"
        return period_of(
            test.period, question.said_on, ahead=False, year_end=question.subject.year_end
        )
    return None

"""Asking one judge, and turning its findings into a vote."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pydantic import model_validator

from engines.hosted.client import Answer, Task
from engines.hosted.findings import Finding, grade_finding
from engines.hosted.planning import case_of
from engines.hosted.prompts import Prompt
from engines.hosted.replies import WORDING, Fault, Shape, publishable
from engines.interface import Criteria, Passage, Question
from method.answers import Side, Verdict
from method.grading import Grade
from method.panel import Ballot
from method.statements import Kind

_MOST_FINDINGS = 4
_LONGEST_REASONING = 1200
_LONGEST_TITLE = 300
_CITATIONS = re.compile(r"\[(\d{1,3}(?:, ?\d{1,3})*)\]")


class Reading(Shape):
    explanation: str  # a field named "reasoning" can read as a request for hidden thinking
    findings: list[Finding]
    missing_context: bool
    confidence: float

    @model_validator(mode="before")
    @classmethod
    def _silence_is_no(cls, reply: object) -> object:
        """A server that can't enforce a schema may leave it out, which is not worth a retry."""
        return {"missing_context": False} | reply if isinstance(reply, dict) else reply


def judging_task(
    brief: Prompt, question: Question, test: Criteria, evidence: Sequence[Passage]
) -> Task[Ballot]:
    data = shown_to_judges(question, test, evidence)
    return Task(brief, data, Reading, partial(_read, question, evidence))


def shown_to_judges(
    question: Question, test: Criteria, evidence: Sequence[Passage]
) -> dict[str, object]:
    # Stances are left out: they are the reader's opinion, and would sway every judge one way.
    # So is the sign of a score.
    shown = [
        {
            "n": number,
            "title": passage.title[:_LONGEST_TITLE],
            "origin": passage.origin,
            "relation": passage.relation,
            "score": None if passage.score is None else abs(passage.score),
            "dated": passage.dated,
            "context": passage.context,
            "quote": passage.quote,
        }
        for number, passage in enumerate(evidence, start=1)
    ]
    return case_of(question, test) | {"evidence": shown}


def signed(answer: Answer[Ballot]) -> Ballot:
    """The ballot, under the name of the model that cast it."""
    call = answer.call
    notes = [call.prompt.removeprefix("judge-") + "’s brief"] + ["fallback"] * call.is_fallback
    return replace(answer.value, judge=f"{call.role}: {call.model} ({', '.join(notes)})")


def _read(question: Question, evidence: Sequence[Passage], reply: Reading) -> Ballot:
    if not 0 <= reply.confidence <= 1:
        raise Fault("`confidence` must be from 0 to 1.")
    if not 1 <= len(reply.findings) <= _MOST_FINDINGS:
        raise Fault(f"There must be from 1 to {_MOST_FINDINGS} findings.")
    graded = [grade_finding(finding, question, evidence) for finding in reply.findings]
    grade = _of_parts([part.grade for part in graded])
    reasoning = publishable(reply.explanation, longest=_LONGEST_REASONING, quote=question.quote)
    if not reasoning:
        raise Fault("`explanation` is empty, or is only about private life.")
    reasoning = _CITATIONS.sub(partial(_citations, len(evidence)), reasoning)
    if any(finding.outcome != "unknown" for finding in reply.findings):
        steps = "; ".join(f"{part.reason} ({part.grade.verdict.label.lower()})" for part in graded)
        reasoning += f" {WORDING['grading']['opening']} {steps}."
    on_time = grade.on_time if question.kind is Kind.PROMISE else None
    confidence = round(reply.confidence, 2)
    return Ballot("", grade.verdict, confidence, reasoning, on_time, reply.missing_context)


def _citations(count: int, found: re.Match[str]) -> str:
    numbers = [int(number) for number in found[1].split(",")]
    if not all(1 <= number <= count for number in numbers):
        raise Fault(f"`explanation` cites evidence that is not there. It runs from 1 to {count}.")
    return ", ".join(f"[{number}]" for number in numbers)


def _of_parts(grades: Sequence[Grade]) -> Grade:
    """A claim of several things needs a finding on each."""
    sides = {grade.verdict.side for grade in grades}
    if None in sides:
        return Grade(Verdict.UNRESOLVABLE)
    if sides == {Side.HELD, Side.FAILED}:
        return Grade(Verdict.MIXED, on_time=False)
    timings = [grade.on_time for grade in grades]
    on_time = False if False in timings else all(timings) or None
    return Grade(min((g.verdict for g in grades), key=lambda v: v.worth or 0), on_time)

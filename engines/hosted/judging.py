"""Asking one judge, and checking its account of the evidence."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pydantic import model_validator

from engines.hosted.client import Answer, Task
from engines.hosted.prompts import Prompt
from engines.hosted.readings import Told, reading_of
from engines.hosted.replies import Fault, Shape, each_of, publishable
from engines.hosted.terms import case_of
from engines.interface import Passage, Question
from method.outcomes import can_show
from method.readings import Account, Reading
from method.terms import Terms

_READINGS_A_PASSAGE = 6
_LONGEST_EXPLANATION = 1200
_LONGEST_TITLE = 300
_CITATIONS = re.compile(r"\[(\d{1,3}(?:, ?\d{1,3})*)\]")


class Judged(Shape):
    explanation: str  # a field named "reasoning" can read as a request for hidden thinking
    readings: list[Told]
    missing_context: bool
    confidence: float

    @model_validator(mode="before")
    @classmethod
    def _silence_is_no(cls, reply: object) -> object:
        """A server that can't enforce a schema may leave it out, which is not worth a retry."""
        return {"missing_context": False} | reply if isinstance(reply, dict) else reply


def judging_task(
    brief: Prompt, question: Question, terms: Terms, evidence: Sequence[Passage]
) -> Task[Account]:
    data = shown_to_judges(question, terms, evidence) | {"may_show": can_show(terms)}
    return Task(brief, data, Judged, partial(_read, question, terms, evidence))


def shown_to_judges(
    question: Question, terms: Terms, evidence: Sequence[Passage]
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
    return case_of(question, terms) | {"evidence": shown}


def signed(answer: Answer[Account]) -> Account:
    """The account, under the name of the model that gave it."""
    call = answer.call
    notes = [call.prompt.removeprefix("judge-") + "’s brief"] + ["fallback"] * call.is_fallback
    return replace(answer.value, judge=f"{call.role}: {call.model} ({', '.join(notes)})")


def _read(question: Question, terms: Terms, evidence: Sequence[Passage], reply: Judged) -> Account:
    def read(told: Told) -> Reading:
        if not 1 <= told.passage <= len(evidence):
            raise Fault(f"The evidence is numbered from 1 to {len(evidence)}. Cite nothing else.")
        return reading_of(told, question, terms, evidence[told.passage - 1])

    if not 0 <= reply.confidence <= 1:
        raise Fault("`confidence` must be from 0 to 1.")
    if len(reply.readings) > (most := _READINGS_A_PASSAGE * len(evidence)):
        raise Fault(f"There may be {most} readings at most.")
    readings = tuple(dict.fromkeys(each_of("readings", reply.readings, read)))
    explanation = publishable(reply.explanation, longest=_LONGEST_EXPLANATION, quote=question.quote)
    if not explanation:
        raise Fault("`explanation` is empty, or is only about private life.")
    explanation = _CITATIONS.sub(partial(_citations, len(evidence)), explanation)
    return Account("", readings, round(reply.confidence, 2), explanation, reply.missing_context)


def _citations(count: int, found: re.Match[str]) -> str:
    numbers = [int(number) for number in found[1].split(",")]
    if not all(1 <= number <= count for number in numbers):
        raise Fault(f"`explanation` cites evidence that is not there. It runs from 1 to {count}.")
    return ", ".join(f"[{number}]" for number in numbers)

"""A stand-in engine that loads no models. The wording of a page scripts what it does.

A claim names a code such as S3. Evidence is any line elsewhere with the same code, and a word in
that line ("confirmed", "refuted", "disputed"...) sets what the judges read. Lines that
say "delivered on 2021-02-10", "postponed to 2023" or "came to 40" are read as just that instead.
"Reach 50" makes a claim a figure, and each part of a line that ", and also " divides is a claim.
"""

import os
import re
import time
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

from engines.interface import (
    Aim,
    EngineUnavailable,
    Fit,
    Passage,
    Query,
    Stance,
    Statement,
)
from method.periods import day, months
from method.readings import Account, Reading, Shows
from method.signals import Grounding
from method.statements import Kind, Status
from method.subjects import Relation
from method.terms import Figure, Shape, Terms
from sources.pages import Role

_VOTES = {
    "nearly confirmed": ["mostly_true", "mostly_true", "true"],
    "partly confirmed": ["mixed"] * 3,
    "mostly refuted": ["mostly_false"] * 3,
    "confirmed": ["true"] * 3,
    "refuted": ["false"] * 3,
    "disputed": ["false", "false", "true"],
}


def _code(text):
    return match[0] if (match := re.search(r"\b[A-Z]\d+\b", text)) else None


def _subject(question):
    return _code(question.restatement or question.quote)


def _due(text):
    return date(int(year[1]), 12, 31) if (year := re.search(r"by (\d{4})", text)) else None


def _figure(lead, text):
    said = re.search(rf"{lead} (\d+)", text)
    return said and Figure(Decimal(said[1]), Decimal(said[1]), said[1])


def _terms(text, kind, said_on, due):
    """Each has two parts, so that a vote can be mixed."""
    if kind is not Kind.FACTUAL and due is None:
        return None
    figure, period = _figure("reach", text), due and months(due.year, 1, due.month)
    shape = Shape.FIGURE if figure else Shape.EVENT
    thing = f"the work on {_code(text)}"
    return Terms(kind, shape, thing, said_on, period, parts=("one half", "the rest"), figure=figure)


def _read_as_written(number, passage, terms):
    if done := re.search(r"delivered on ([\d-]{10})", passage.quote):
        return Reading(number, Shows.DONE, passage.dated, day(date.fromisoformat(done[1])))
    if year := re.search(r"postponed to (\d{4})", passage.quote):
        return Reading(number, Shows.PLANNED, passage.dated, months(int(year[1]), 1, 12))
    if figure := _figure("came to", passage.quote):
        return Reading(number, Shows.FIGURE, passage.dated, terms.period, figure)
    return None


def _read_for(vote, terms, dated):
    """Readings of the first passage that earn this vote."""
    dated = dated and max(dated, terms.said_on or dated)

    def reading(shows, late=0, part=None):
        when = terms.due and shows is not Shows.CANCELLED and day(terms.due + timedelta(late))
        spoken = max(dated, when.last) if dated and when else dated  # never before the event
        return Reading(1, shows, spoken, when or None, part=part)

    failed = Shows.CANCELLED if terms.due else Shows.CONTRADICTED
    return {
        "true": (reading(Shows.DONE),),
        "mostly_true": (reading(Shows.DONE if terms.due else Shows.NEARLY, late=10),),
        "mixed": (reading(Shows.DONE, part=0), reading(failed, part=1)),
        "mostly_false": (reading(Shows.LESSER), reading(failed)),
        "false": (reading(failed),),
    }.get(vote, ())


def _stall_if_asked(step, text):
    """With STAND_IN_STALL="judge S3", signal by a file and hang there, ready to be killed."""
    if os.environ.get("STAND_IN_STALL") == f"{step} {_code(text)}":
        Path(os.environ["RELIABILITY_HOME"], "stalled").touch()
        time.sleep(120)


class ScriptedEngine:
    name = "scripted"

    def __init__(self, models_dir=None, cache_dir=None):
        pass

    def metered(self, meter):
        return self

    def prepare(self):
        if message := os.environ.get("STAND_IN_UNAVAILABLE"):
            raise EngineUnavailable(message)
        return {"stand-in": "1"}

    def more_revisions(self, question, passages):
        return {"interpreter": "2"} if any("in translation" in p.quote for p in passages) else {}

    def reads(self, language):
        return language in (None, "en")

    def holds_words(self, page, subject):
        return subject.relation_of(page.host) is Relation.OWN

    def is_plan(self, page, subject):
        return "plans" in page.title

    def read_statements(self, page, subject, *, as_of):
        blocks = (block for block in page.blocks if block.role is not Role.HEADING)
        return [
            self._statement(page.text_of(block), part, block, page.published)
            for block in blocks
            for part in page.text_of(block).split(", and also ")
        ]

    def _statement(self, line, part, block, said_on):
        if "garbled" in line:
            raise RuntimeError("The stand-in was told to fail on this page.")
        kind = Kind.FACTUAL
        if " will " in line:
            kind = Kind.PROMISE if line.startswith("We ") else Kind.PREDICTION
        checkable = _code(line) is not None
        return Statement(
            quote=line.replace("misquoted", "invented"),
            start=block.start,
            paragraph=line,
            headings=block.headings,
            restatement=part.replace("We ", "The mill ", 1),
            kind=kind if checkable else None,
            status=Status.PENDING if checkable else Status.OPINION,
            due=_due(part),
            terms=_terms(part, kind, said_on, _due(part)) if checkable else None,
        )

    def read_again(self, page, subject):
        return [line for line in page.text.splitlines() if "in passing" not in line]

    def same_claim(self, one, other):
        return _subject(one) == _subject(other) and one.due == other.due

    def same_promise(self, one, other):
        return _subject(one) == _subject(other)

    def write_tests(self, questions):
        return [q.terms or _terms(q.quote, q.kind, q.said_on, q.due) for q in questions]

    def plan_searches(self, question, test):
        code = _subject(question)
        return [
            Query(f"{code} confirmed", Aim.FOR),
            Query(f"{code} refuted", Aim.AGAINST),
            Query(f"{code} follow-up", Aim.FOR, round=2),
        ]

    def pick_evidence(self, question, test, *, source, pages):
        _stall_if_asked("research", question.quote)
        return [
            Passage(
                url=page.url,
                title=page.title,
                published=page.published,
                quote=line.replace("misquoted", "invented"),
                start=block.start,
                context="",
                dated=page.published,
                relation=question.subject.relation_of(page.host),
                origin=page.host,
                stance=Stance.CONTRADICTS if "refuted" in line else Stance.CONFIRMS,
                match=0.75,
                language=page.language,
            )
            # It offers the claim's own page too: keeping that out is also the pipeline's job.
            for page in pages
            for block in page.blocks
            if _code(line := page.text_of(block)) == _subject(question)
        ]

    def measure(self, question, passages):
        stances = [(p.stance is Stance.CONFIRMS, p.stance is Stance.CONTRADICTS) for p in passages]
        closeness = [0 if "by the way" in passage.quote else 0.5 for passage in passages]
        return [Fit(*each, near) for each, near in zip(stances, closeness, strict=True)]

    def judge(self, question, test, evidence):
        _stall_if_asked("judge", question.quote)
        first = evidence[0].quote
        votes = next((v for word, v in _VOTES.items() if word in first), ["unresolvable"] * 3)
        read = (_read_as_written(n, each, test) for n, each in enumerate(evidence, start=1))
        written, dated = tuple(filter(None, read)), evidence[0].dated
        return [
            Account(judge, written or _read_for(vote, test, dated), 0.9, f"[1] says: {first}")
            for judge, vote in zip(("First", "Second", "Third"), votes, strict=True)
        ]

    def ground(self, question, test, evidence, votes):
        first = Grounding(0, 0.5, 1) if "loosely" in evidence[0].quote else Grounding(0, 0, 0)
        return [first] + [Grounding(0, 0, 0)] * (len(votes) - 1)

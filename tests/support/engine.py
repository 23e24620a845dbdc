"""A stand-in engine that loads no models. The wording of a page scripts what it does.

A claim names a code such as S3. Evidence is any line elsewhere with the same code, and a word in
that line ("confirmed", "refuted", "disputed"...) sets the votes.
"""

import os
import re
import time
from datetime import date
from pathlib import Path

from engines.interface import (
    Aim,
    EngineUnavailable,
    Fit,
    Mention,
    Passage,
    Query,
    Stance,
    Statement,
)
from method.answers import GRADED, Verdict
from method.panel import Ballot
from method.signals import Grounding
from method.statements import Kind, Status
from method.subjects import Relation
from method.timelines import Move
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


def _due(text):
    return date(int(year[1]), 12, 31) if (year := re.search(r"by (\d{4})", text)) else None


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
        return [self._statement(page.text_of(block), block) for block in blocks]

    def _statement(self, line, block):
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
            restatement=line.replace("We ", "The mill ", 1),
            kind=kind if checkable else None,
            status=Status.PENDING if checkable else Status.OPINION,
            due=_due(line),
        )

    def read_again(self, page, subject):
        return [line for line in page.text.splitlines() if "in passing" not in line]

    def same_claim(self, one, other):
        return _code(one.quote) == _code(other.quote) and one.due == other.due

    def same_promise(self, one, other):
        return _code(one.quote) == _code(other.quote)

    def trace_promise(self, question, *, source, pages):
        dated = {page.url: page for page in (*pages, source) if page.published}
        mentions = []
        for page in sorted(dated.values(), key=lambda page: page.published):
            for block in page.blocks if self.holds_words(page, question.subject) else ():
                if _code(line := page.text_of(block)) == _code(question.quote):
                    due = _due(line)
                    move = Move.MADE if not mentions else Move.RESTATED if due else Move.DELIVERED
                    if mentions and due and due > (mentions[-1].due or due):
                        move = Move.PUT_OFF
                    mentions.append(Mention(page.url, line, block.start, page.published, due, move))
        return mentions if len(mentions) > 1 else []

    def write_tests(self, questions):
        return [
            {answer: f"The record on {_code(q.quote)} shows: {answer.meaning}" for answer in GRADED}
            for q in questions
        ]

    def plan_searches(self, question, test):
        code = _code(question.quote)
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
            if _code(line := page.text_of(block)) == _code(question.quote)
        ]

    def measure(self, question, passages):
        stances = [(p.stance is Stance.CONFIRMS, p.stance is Stance.CONTRADICTS) for p in passages]
        closeness = [0 if "by the way" in passage.quote else 0.5 for passage in passages]
        return [Fit(*each, near) for each, near in zip(stances, closeness, strict=True)]

    def judge(self, question, test, evidence):
        _stall_if_asked("judge", question.quote)
        first = evidence[0].quote
        votes = next((v for word, v in _VOTES.items() if word in first), ["unresolvable"] * 3)
        return [
            Ballot(judge, Verdict(vote), 0.9, f"[1] says: {first}", on_time=vote == "true")
            for judge, vote in zip(("First", "Second", "Third"), votes, strict=True)
        ]

    def ground(self, question, test, evidence, votes):
        first = Grounding(0, 0.5, 1) if "loosely" in evidence[0].quote else Grounding(0, 0, 0)
        return [first] + [Grounding(0, 0, 0)] * (len(votes) - 1)
